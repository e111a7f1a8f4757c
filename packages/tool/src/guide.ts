export const GUIDE = `A tool is a YAML, Python, JavaScript or shell file under \`tools/\`. It names its executor, which names its own, down to a primitive: \`subprocess\`, \`http_client\` or \`mcp_client\`. Code names \`python_runtime\`, \`node_runtime\` or \`bash_runtime\`.

\`\`\`js
execute({ action: "create", type: "tool", id: "shout", parameters: { content: "def execute(text: str):\\n    return text.upper()\\n", description: "Put text in capitals" } })
execute({ action: "run", type: "tool", id: "shout", parameters: { text: "hello" } })
\`\`\`

A YAML tool has \`executor_id\`, \`description\`, \`parameters\` (a list of \`name\`, \`type\`, \`required\`, \`default\`) and \`config\`: \`command\` and \`args\` for \`subprocess\`; \`method\`, \`url\`, \`headers\`, \`body\` and \`auth\` for \`http_client\`. In the config, \`{name}\` takes a parameter and \`\${NAME}\` a variable. A value that would be read as code is refused. So is one that would be an option, unless \`"--"\` comes before it or its parameter has \`allow_options: true\`.

To see what another MCP server offers, run the tool \`mcp_discover\` with \`url\`, or with \`command\` and \`args\`. To use it, call the action \`connect\` with the same parameters and a name for the server as the id. Each of its tools becomes \`<name>__<tool>\`, which you search for and run like any other. A server with resources also gets \`<name>__read_resource\`, which reads a \`uri\` and without one lists them. Connect by name alone to refresh the tools; \`disconnect\` with \`confirm: true\` removes them and the sign-in.

Where a server wants a sign-in (OAuth), the error is \`unauthorized\`. Only the user can sign in, with the \`kiwi connect\` command in its hint; then call again.

For a key, prefer \`auth: {type: "bearer", token_env: "NAME"}\` or \`{type: "api_key", header, key_env}\`, and have the user run \`kiwi secret set NAME\`, so that it stays out of the conversation. A tool that is marked as destructive needs \`_confirm: true\`.`;
