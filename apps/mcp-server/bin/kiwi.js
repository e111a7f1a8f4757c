#!/usr/bin/env node
// From Node 22 on, compiled code is kept between starts.
process.getBuiltinModule("node:module").enableCompileCache?.();
const { main } = await import("../dist/main.js");
await main(process.argv.slice(2));
