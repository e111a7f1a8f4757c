export { knowledge } from "./handler.js";
