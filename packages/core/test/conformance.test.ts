import { folderRegistry } from "@kiwi/registry";
import { describe, it } from "vitest";
import { defineHandler, yamlFormat } from "../src/plugin.js";
import { handlerConformance } from "../src/testing.js";

const recipe = () =>
  defineHandler({
    type: "recipe",
    summary: "How to cook something.",
    files: { folder: "recipes", extensions: [".yaml"] },
    format: yamlFormat(),
  });

describe("a handler with nothing but a folder and a format", () => {
  const cases = handlerConformance({
    handlers: recipe,
    sample: { title: "Rhubarb crumble" },
    word: "rhubarb",
    registry: (path) => folderRegistry({ path }),
  });
  for (const { name, run } of cases) it(name, run);
});
