// Loaded when the first item is shown. Only this folder turns an item's text into elements.
export { renderCode } from "./code.js";
export { renderMarkdown } from "./markdown.js";
