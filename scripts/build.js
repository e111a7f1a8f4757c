// node scripts/build.js [packages] [types] [app] [page] [lint] [typecheck]
import { bootstrap } from "./lib/bootstrap.js";

await bootstrap(process.argv.slice(2));
