# Primitives are code. This file only describes one.
tool_type: primitive
description: >-
  Starts a program, with no shell. Its config takes command, args, env, cwd,
  timeout (300 seconds) and input_data (standard input).
category: primitives
unlisted: true
