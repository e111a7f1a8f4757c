tool_type: runtime
description: Reaches an MCP server that runs as a local program. Run by itself, it sends one request.
category: runtimes
unlisted: true
executor_id: mcp_client
config:
  transport: stdio
parameters:
  - { name: command, type: string, required: true }
  - { name: args, type: array }
  - { name: env, type: object }
  - { name: cwd, type: string }
  - { name: method, type: string, default: tools/list }
  - { name: params, type: object }
