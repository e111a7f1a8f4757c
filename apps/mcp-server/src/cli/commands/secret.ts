import { existsSync } from "node:fs";
import { join } from "node:path";
import { didYouMean, KiwiError } from "@kiwi/core/plugin";
import {
  allowedIn,
  allowSecrets,
  checkSecretName,
  denySecrets,
  isMasked,
  ordinaryNames,
  readAllowances,
  readEnvFile,
  removeSecret,
  saveSecret,
} from "@kiwi/runner";
import { print, warn } from "../../terminal.js";
import { addCommand, addGroup, type KiwiCommand, usageError } from "../command.js";
import { askSecret } from "../prompt.js";
import type { Session } from "../session.js";

const envPath = ({ settings }: Session): string => join(settings.userPath, ".env");

const storedNames = (session: Session): string[] =>
  Object.keys(readEnvFile(envPath(session))).sort();

async function set(session: Session, [name = "", ...values]: string[]): Promise<void> {
  if (values.length > 0 || name.includes("=")) {
    throw usageError(
      "A value on the command line stays in the shell's history, so it is not taken.",
      "Give only the name. Then type the value at the prompt, or pipe it in.",
    );
  }
  checkSecretName(name);
  const value = await askSecret(`Value for ${name}:`);
  const { projectPath: project, settings } = session;
  await saveSecret(settings.userPath, name, value);
  if (project) await allowSecrets(settings.userPath, project, [name]);
  const notices = isMasked(name, value)
    ? undefined
    : [`${name} is too short or too ordinary to be masked in the output of scripts.`];
  session.show({ status: "saved", name, path: envPath(session), project, notices }, ({ path }) =>
    print(`Saved ${name} in ${path}${project ? `, and allowed it in ${project}` : ""}.`),
  );
}

/** The approved items that get a name in every project, each as `type id`. */
async function granteesOf({ settings }: Session, name: string): Promise<string[]> {
  const guard = (await import("@kiwi/trust")).trust({ userPath: settings.userPath });
  return [...new Set(guard.grantees(name).map(({ type, id }) => `${type} ${id}`))];
}

async function list(session: Session): Promise<void> {
  const { userPath } = session.settings;
  const secrets = storedNames(session);
  const ordinary = ordinaryNames(userPath);
  const projects = Object.entries(readAllowances(userPath).allowed);
  const names = [...new Set([...secrets, ...projects.flatMap(([, allowed]) => allowed)])].sort();
  const allowed: Record<string, string[]> = {};
  const approved: Record<string, string[]> = {};
  for (const name of names) {
    allowed[name] = projects.flatMap(([project, all]) => (all.includes(name) ? [project] : []));
    approved[name] = await granteesOf(session, name);
  }
  session.show({ path: envPath(session), secrets, ordinary, allowed, approved }, () => {
    for (const name of names) {
      const kind = name.startsWith("SIGN_IN_") ? "for a server's sign-in" : "not saved";
      print(secrets.includes(name) ? name : `${name} (${kind})`);
      if (ordinary.includes(name)) print("  does not count as a secret, so every item gets it");
      for (const project of allowed[name] ?? []) print(`  allowed in ${project}`);
      for (const item of approved[name] ?? []) print(`  approved for the installed ${item}`);
    }
    if (names.length === 0)
      warn('There are no secrets yet. Add one with "kiwi secret set NAME".', "dim");
  });
}

function projectOf({ projectPath }: Session, names: string[]): string {
  for (const name of names) checkSecretName(name);
  if (projectPath && existsSync(projectPath)) return projectPath;
  throw usageError(
    projectPath ? `There is no folder ${projectPath}.` : "There is no project here.",
    "Run this in a folder that has an .ai, or name one with --project.",
  );
}

async function allow(session: Session, names: string[]): Promise<void> {
  const project = projectOf(session, names);
  await allowSecrets(session.settings.userPath, project, names);
  session.show({ status: "allowed", names, project }, () =>
    print(`Allowed ${names.join(", ")} in ${project}, for the items that declare it.`),
  );
}

async function deny(session: Session, names: string[]): Promise<void> {
  const project = projectOf(session, names);
  const { userPath } = session.settings;
  const before = allowedIn(userPath, project);
  await denySecrets(userPath, project, names);
  const notices = names
    .filter((name) => !before.includes(name))
    .map((name) => `${name} was not allowed there. ${didYouMean(name, before)}`.trim());
  const ordinary = ordinaryNames(userPath);
  for (const name of names) {
    if (ordinary.includes(name))
      notices.push(
        `${name} does not count as a secret, so every item still gets it. Save it with: kiwi secret set ${name}`,
      );
    for (const item of await granteesOf(session, name))
      notices.push(
        `The installed ${item} still gets ${name}. To stop that: kiwi approve ${item} --revoke`,
      );
  }
  session.show({ status: "denied", names, project, ...(notices[0] && { notices }) }, () =>
    print(`Not allowed in ${project}: ${names.join(", ")}.`),
  );
}

async function remove(session: Session, name: string): Promise<void> {
  const path = envPath(session);
  const { userPath } = session.settings;
  const wasAllowed = Object.values(readAllowances(userPath).allowed).flat().includes(name);
  if (!(await removeSecret(userPath, name)) && !wasAllowed) {
    throw new KiwiError({
      code: "not_found",
      message: `${path} has no such secret.`,
      hint: `${didYouMean(name, storedNames(session))}"kiwi secret list" shows the names.`,
    });
  }
  session.show({ status: "removed", name, path }, () => print(`Removed ${name} from ${path}.`));
}

export function addSecretCommands(program: KiwiCommand): void {
  const secret = addGroup(program, "secret", {
    summary: "Keep the secrets that scripts and tools need",
    examples: ["kiwi secret set WEATHER_API_KEY", "kiwi secret list"],
  });
  const setCommand = addCommand(secret, "set <name>", {
    summary: "Store a value, read from a prompt or from standard input",
    examples: ["kiwi secret set WEATHER_API_KEY", "kiwi secret set DEPLOY_KEY < deploy.pem"],
  });
  // Further words are refused in `set`, with the reason and without being repeated.
  setCommand.allowExcessArguments().run((session) => set(session, setCommand.args));
  addCommand(secret, "list", {
    summary: "Show the names and where each is allowed, never the values",
    examples: ["kiwi secret list"],
  }).run(list);
  addCommand(secret, "allow <name...>", {
    summary: "Give a secret to this project's items that declare it",
    examples: ["kiwi secret allow GITHUB_TOKEN"],
  }).run(allow);
  addCommand(secret, "deny <name...>", {
    summary: "Take a secret away from this project",
    examples: ["kiwi secret deny GITHUB_TOKEN"],
  }).run(deny);
  addCommand(secret, "remove <name>", {
    summary: "Forget a secret",
    examples: ["kiwi secret remove WEATHER_API_KEY"],
  }).run(remove);
}
