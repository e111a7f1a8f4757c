export const GUIDE = `A script is a Python file in \`scripts/\`; save JavaScript or a shell command as a \`tool\`. Kiwi calls the first of \`main\`, \`run\` and \`execute\` with your parameters as keyword arguments, in the project's folder, and replies with its \`result\`, \`stdout\` and \`stderr\`. One \`params\` dict and argparse, click and typer programs work too.

\`\`\`js
execute({ action: "create", type: "script", id: "add", parameters: { description: "Add two numbers.", content: "def main(a: float, b: float = 1):\\n    return a + b\\n" } })
execute({ action: "run", type: "script", id: "add", parameters: { a: 2 } })
\`\`\`

Nothing is installed unless the file declares it. Pass \`dependencies\` (such as \`["requests>=2"]\`) to \`create\` or \`update\`, or write the PEP 723 block yourself. List the variables that it needs in \`__env__\`; a project's script gets no other secret. The user sets them with \`kiwi secret set NAME\`. Shared code goes in \`scripts/lib/\`.

To chain items without their values passing through you, \`import kiwi\`; declare and install nothing for it. It has \`kiwi.run(type, id, **inputs)\`, which gives the \`result\`, and \`kiwi.search(query, **arguments)\`, \`kiwi.load(type, id)\` and \`kiwi.execute(action, type, id, **parameters)\`, which give whole replies, however long. A failure raises \`kiwi.Error\`, with \`code\` and \`hint\`. Threads can call too, and async code has \`kiwi.aio\`. A JavaScript tool gets the same as \`execute(params, { kiwi })\`, with an object in place of the keywords.

\`\`\`js
execute({ action: "create", type: "script", id: "note_sum", parameters: { description: "Add, and save the sum.", content: "import kiwi\\n\\ndef main(a: float):\\n    total = kiwi.run('script', 'add', a=a, b=10)\\n    kiwi.execute('create', 'knowledge', 'sum', content=f'The sum is {total}.')\\n" } })
execute({ action: "run", type: "script", id: "note_sum", parameters: { a: 2 } })
\`\`\`

These parameters of \`run\` are Kiwi's, unless the script has an input of that name:
- \`_dry_run\` (always Kiwi's) or \`dry_run\`: check the parameters, packages and variables, and run nothing.
- \`_timeout\`: seconds until it is stopped (default \`__timeout__\`, else 300).
- \`_wait\`: seconds until the call replies with a \`job_id\` while the work goes on.
- \`_confirm\`: lets it pass \`_confirm\` on to a destructive tool.
- \`_args\`: a list of command-line arguments, for a program.
- \`_inputs\`: an object of inputs that it does not declare and whose names clash with these.

An integer beyond 2^53 comes back as text, and that text can be passed to an \`int\`.

A reply with \`truncated: true\` has the rest in \`output_path\`, and \`load\` pages through it as the \`job\` named by \`job_id\`.`;
