export { blankCode } from "./markdown-code.js";
export { markdownFormat, splitMarkdown } from "./markdown-format.js";
export { editYaml } from "./yaml-edit.js";
export { yamlFormat } from "./yaml-format.js";
export { parseYaml } from "./yaml-read.js";
export { writeYaml } from "./yaml-write.js";
