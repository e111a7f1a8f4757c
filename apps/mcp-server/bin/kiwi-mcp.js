#!/usr/bin/env node
import { main } from "../dist/main.js";

await main(["serve", ...process.argv.slice(2)]);
