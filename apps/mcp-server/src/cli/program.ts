import { Command, CommanderError } from "commander";
import { printable } from "../printable.js";
import { VERSION } from "../version.js";
import { addGroup, withSharedOptions, wrongCall } from "./command.js";
import { addApproveCommand } from "./commands/approve.js";
import { addCompletionCommands } from "./commands/completion.js";
import { addDoctorCommand } from "./commands/doctor.js";
import { addDocumentCommands } from "./commands/documents.js";
import { addGraphCommand } from "./commands/graph.js";
import { addHelpCommand } from "./commands/help.js";
import { addJobCommands } from "./commands/jobs.js";
import { addIndexCommand } from "./commands/library-index.js";
import { addLinkCommands } from "./commands/link.js";
import { addLockfileCommands } from "./commands/lockfile.js";
import { addLoginCommands } from "./commands/login.js";
import { addManageCommands } from "./commands/manage.js";
import { addMigrateChroma } from "./commands/migrate-chroma.js";
import { addMigrateFolders } from "./commands/migrate-folders.js";
import { addMigrateSupabase } from "./commands/migrate-supabase.js";
import { addPublishCommand } from "./commands/publish.js";
import { addReadCommands } from "./commands/read.js";
import { addRegistryCommands } from "./commands/registry.js";
import { addRunCommands } from "./commands/run.js";
import { addSearchCommand } from "./commands/search.js";
import { addSecretCommands } from "./commands/secret.js";
import { addServeCommand } from "./commands/serve.js";
import { addSetupCommands } from "./commands/setup.js";
import { addToolCommands } from "./commands/tools.js";
import { addWriteCommands } from "./commands/write.js";
import { printJson } from "./terminal.js";

const MORE_HELP = "Add --help for the usage and examples.";

const EXAMPLES = `An <item> is a type and an id, or an id that only one type has.

Examples:
  kiwi init && kiwi setup claude-code
  kiwi search tides
  kiwi run script bed_area length=3 width=1.2`;

export function createProgram(): Command {
  const program = withSharedOptions(new Command("kiwi"))
    .description("Your team's workflows, scripts, notes, documents and tools, for an AI agent.")
    .version(VERSION)
    .enablePositionalOptions()
    .showHelpAfterError(MORE_HELP)
    .configureOutput({ outputError: (text, write) => write(printable(text)) })
    .addHelpText("after", `\n${EXAMPLES}`)
    .exitOverride();

  program.commandsGroup("Items:");
  addSearchCommand(program);
  addReadCommands(program);
  addRunCommands(program);
  addWriteCommands(program);
  addManageCommands(program);
  addLinkCommands(program);
  addGraphCommand(program);
  addJobCommands(program);

  program.commandsGroup("Documents and other servers:");
  addDocumentCommands(program);
  addToolCommands(program);

  program.commandsGroup("Sharing:");
  addPublishCommand(program);
  addLockfileCommands(program);
  addLoginCommands(program);
  addRegistryCommands(program);
  addApproveCommand(program);

  program.commandsGroup("Set-up and care:");
  addSetupCommands(program);
  addServeCommand(program);
  addDoctorCommand(program);
  addIndexCommand(program);
  addSecretCommands(program);
  const migrate = addGroup(program, "migrate", {
    summary: "Import from an earlier Kiwi or from KnowledgeMCP",
    examples: ["kiwi migrate folders", "kiwi migrate chroma ./data/chromadb"],
  });
  addMigrateFolders(migrate);
  addMigrateChroma(migrate);
  addMigrateSupabase(migrate);
  addCompletionCommands(program);
  addHelpCommand(program);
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
    if (error.exitCode === 0) return;
    process.exitCode = 2;
    if (!args.includes("--json")) return;
    const cause = error.code === "commander.help" ? "A command is missing." : error.message;
    printJson(wrongCall(cause.replace(/^error: /, "").replace("\n", " "), MORE_HELP));
  }
}
