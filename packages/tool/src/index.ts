export { type ToolOptions, tool } from "./handler.js";
