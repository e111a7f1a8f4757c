export { directive } from "./handler.js";
