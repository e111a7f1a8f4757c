tool_type: runtime
description: Runs a shell tool, with its parameters as flags and as JSON on standard input.
category: runtimes
unlisted: true
executor_id: subprocess
config:
  command: bash
  args: ["{tool_path}", "{flags}"]
  input_data: "{params_json}"
