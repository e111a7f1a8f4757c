// An agent with a memory, made of two of Kiwi's packages and no MCP. It keeps what it is told as
// notes, and answers questions from them.
//
//   node agent.js FOLDER "The staging database is rebuilt on Mondays." "When is staging rebuilt?"
import { resolve } from "node:path";
import { createKiwi, isKiwiError } from "@kiwi/core";
import { knowledge } from "@kiwi/knowledge";

const [folder, ...messages] = process.argv.slice(2);
if (messages.length === 0) {
  console.error('Usage: node agent.js FOLDER "A statement to remember." "A question?"');
  process.exit(2);
}

const kiwi = createKiwi({ handlers: [knowledge()], userPath: resolve(folder) });

async function remember(statement) {
  const words = statement.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["note"];
  const note = { type: "knowledge", id: words.slice(0, 4).join("-").slice(0, 60) };
  try {
    await kiwi.execute({
      ...note,
      action: "create",
      parameters: { content: statement, location: "user" },
    });
  } catch (error) {
    if (!isKiwiError(error) || error.code !== "already_exists") throw error;
    await kiwi.execute({ ...note, action: "update", parameters: { append: statement } });
  }
  return `I will remember that, as ${note.id}.`;
}

async function answer(question) {
  const [best] = (await kiwi.search({ query: question, limit: 1 })).results;
  if (!best) return "I do not know.";
  const { content } = await kiwi.load({ type: best.type, id: best.id });
  return `${content} (from ${best.id})`;
}

// With a language model, hand it `kiwi.describe()` as its tools, and let it make these choices.
try {
  for (const message of messages) {
    console.log(await (message.trim().endsWith("?") ? answer(message) : remember(message)));
  }
} finally {
  await kiwi.close();
}
