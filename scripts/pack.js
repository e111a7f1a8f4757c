// npm run pack -- DIR: one tarball for each package, for use in another program.
import { resolve } from "node:path";
import { bootstrap } from "./lib/bootstrap.js";
import { pnpm } from "./lib/pnpm.js";

const folder = resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
await bootstrap("packages", "types");
pnpm("--filter=./packages/*", "--silent", "pack", "--pack-destination", folder);
console.log(`The tarballs are in ${folder}`);
