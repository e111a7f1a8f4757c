export { type EndpointEmbedderOptions, endpointEmbedder } from "./endpoint.js";
export { type LocalEmbedderOptions, localEmbedder } from "./local.js";
