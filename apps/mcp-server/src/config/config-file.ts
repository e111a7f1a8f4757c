import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { type Config, configSchema } from "./schema.js";

export const readConfigFile = (path: string): Config =>
  configSchema.parse(parse(readFileSync(path, "utf8")) ?? {});
