tool_type: runtime
description: Runs a Python tool as scripts are run, with the dependencies that it declares.
category: runtimes
unlisted: true
executor_id: subprocess
config:
  runner: python
