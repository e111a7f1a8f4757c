import type { KiwiCommand } from "../command.js";
import { addApproveCommand } from "./approve.js";
import { addContextCommands } from "./contexts.js";
import { addDocumentCommand } from "./documents.js";
import { addHelpCommands } from "./help.js";
import { addHookCommand } from "./hook.js";
import { addJobCommands } from "./jobs.js";
import { addLinkCommands } from "./link.js";
import { addLogCommand } from "./log.js";
import { addLoginCommands } from "./login.js";
import { addMaintenanceCommands } from "./maintenance.js";
import { addManageCommands } from "./manage.js";
import { addMigrateCommands } from "./migrate.js";
import { addReadCommands } from "./read.js";
import { addRegistryCommands } from "./registry.js";
import { addRunCommands } from "./run.js";
import { addSecretCommands } from "./secret.js";
import { addServeCommand } from "./serve.js";
import { addSetupCommands } from "./setup.js";
import { addSharingCommands } from "./sharing.js";
import { addToolCommands } from "./tools.js";
import { addUiCommand } from "./ui.js";
import { addWorkflowCommands } from "./workflows.js";
import { addWriteCommands } from "./write.js";

export function addAllCommands(program: KiwiCommand): void {
  program.commandsGroup("Items:");
  addReadCommands(program);
  addRunCommands(program);
  addWriteCommands(program);
  addManageCommands(program);
  addLinkCommands(program);
  addJobCommands(program);
  addLogCommand(program);
  addUiCommand(program);

  program.commandsGroup("Workflows, step by step:");
  addWorkflowCommands(program);

  program.commandsGroup("Documents and other servers:");
  addDocumentCommand(program);
  addContextCommands(program);
  addToolCommands(program);

  program.commandsGroup("Sharing:");
  addSharingCommands(program);
  addLoginCommands(program);
  addRegistryCommands(program);
  addApproveCommand(program);

  program.commandsGroup("Set-up and care:");
  addSetupCommands(program);
  addServeCommand(program);
  addHookCommand(program);
  addMaintenanceCommands(program);
  addSecretCommands(program);
  addMigrateCommands(program);
  addHelpCommands(program);
}
