tool_type: mcp
description: Discover which tools another MCP server offers, from its URL or its command.
category: mcp
executor_id: mcp_client
parameters:
  - name: transport
    type: string
    enum: [stdio, http, sse]
    description: Tried first. The result names the one that worked.
  - { name: url, type: string }
  - { name: headers, type: object }
  - name: auth
    type: object
    description: >-
      {type: "bearer", token} or {type: "api_key", header, key}.
      token_env or key_env names a variable instead.
  - { name: command, type: string }
  - { name: args, type: array }
  - { name: env, type: object }
  - { name: cwd, type: string }
  - { name: timeout, type: number, description: "Seconds for the whole attempt, 10 by default." }
