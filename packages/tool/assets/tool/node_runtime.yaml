tool_type: runtime
description: Runs a JavaScript tool, through the execute function that it exports or else as a program.
category: runtimes
unlisted: true
executor_id: subprocess
config:
  runner: node
  command: "{node_path}"
  args: ["{builtin_dir}/lib/run-node.mjs", "{tool_path}", "{flags}"]
  input_data: "{params_json}"
