tool_type: runtime
description: Reaches an MCP server over Streamable HTTP or SSE. Run by itself, it sends one request.
category: runtimes
unlisted: true
executor_id: mcp_client
config:
  transport: http
parameters:
  - { name: url, type: string, required: true }
  - { name: headers, type: object }
  - { name: auth, type: object }
  - { name: rpc_method, type: string, default: tools/list }
  - { name: rpc_params, type: object }
