import { Command, CommanderError } from "commander";
import { printable } from "../printable.js";
import { VERSION } from "../version.js";
import { addGroup, withSharedOptions } from "./command.js";
import { addApproveCommand } from "./commands/approve.js";
import { addDocumentCommands } from "./commands/documents.js";
import { addIndexCommand } from "./commands/library-index.js";
import { addLoginCommands } from "./commands/login.js";
import { addMigrateChroma } from "./commands/migrate-chroma.js";
import { addMigrateSupabase } from "./commands/migrate-supabase.js";
import { addRegistryCommands } from "./commands/registry.js";
import { addSecretCommands } from "./commands/secret.js";
import { addToolCommands } from "./commands/tools.js";

export function createProgram(): Command {
  const program = withSharedOptions(new Command("kiwi"))
    .description("Your team's workflows, scripts, notes, documents and tools, for an AI agent.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError("Add --help for the usage and examples.")
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .exitOverride();

  program.commandsGroup("Documents and other servers:");
  addDocumentCommands(program);
  addToolCommands(program);

  program.commandsGroup("Sharing:");
  addLoginCommands(program);
  addRegistryCommands(program);
  addApproveCommand(program);

  program.commandsGroup("Set-up and care:");
  addIndexCommand(program);
  addSecretCommands(program);
  const migrate = addGroup(program, "migrate", {
    summary: "Import from an earlier Kiwi or from KnowledgeMCP",
    examples: ["kiwi migrate folders", "kiwi migrate chroma ./data/chromadb"],
  });
  addMigrateChroma(migrate);
  addMigrateSupabase(migrate);
  return program;
}

export async function runProgram(args: string[]): Promise<void> {
  // The reader of a pipe, such as `head`, may leave before the end.
  process.stdout.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code !== "EPIPE") throw error;
  });
  try {
    await createProgram().parseAsync(args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  }
}
