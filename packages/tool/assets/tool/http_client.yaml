# Primitives are code. This file only describes one.
tool_type: primitive
description: >-
  Sends one HTTP request. Its config takes method (GET), url, query, headers, body,
  auth, retry (max_attempts, backoff) and timeout (30 seconds).
category: primitives
unlisted: true
