import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import postgres from "postgres";

const DEBIAN = "/usr/lib/postgresql";

/** The folder of PostgreSQL's programs, if they are installed. */
export const POSTGRES_BIN = [
  ...(process.env.PATH ?? "").split(delimiter),
  ...(existsSync(DEBIAN) ? readdirSync(DEBIAN).map((major) => join(DEBIAN, major, "bin")) : []),
].find((folder) => existsSync(join(folder, "initdb")));

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  return { uid: id("-u"), gid: id("-g") };
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A server of its own, on loopback and in a temporary folder. */
export async function startPostgres() {
  if (!POSTGRES_BIN) throw new Error("PostgreSQL's initdb was not found. Install PostgreSQL.");
  const folder = mkdtempSync(join(tmpdir(), "kiwi-postgres-"));
  const user = { ...unprivileged(), cwd: folder };
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const setup = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"];
  execFileSync(join(POSTGRES_BIN, "initdb"), setup, { ...user, stdio: "pipe" });

  const port = await freePort();
  const server = spawn(
    join(POSTGRES_BIN, "postgres"),
    ["-D", folder, "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-F"],
    { ...user, stdio: ["ignore", "ignore", "pipe"] },
  );
  const kill = () => server.kill("SIGQUIT");
  process.once("exit", kill);
  await new Promise((resolve, reject) => {
    server.stderr.on("data", (text) => text.includes("ready to accept") && resolve());
    server.once("exit", (status) => reject(new Error(`PostgreSQL ended with status ${status}.`)));
  });

  const urlOf = (database) => `postgres://postgres@127.0.0.1:${port}/${database}`;
  let databases = 0;
  return {
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `project_${++databases}`;
      const sql = postgres(urlOf("postgres"));
      await sql.unsafe(`create database ${name}`);
      await sql.end();
      return urlOf(name);
    },
    async close() {
      process.off("exit", kill);
      kill();
      await once(server, "exit");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
