# Primitives are code. This file only describes one.
tool_type: primitive
description: >-
  Talks to another MCP server. Its config takes transport, url, headers and auth, or command,
  args, env and cwd; then tool_name, or method and params; and timeout.
category: primitives
unlisted: true
