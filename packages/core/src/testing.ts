export type { ConformanceCase, HandlerConformanceOptions } from "./testing/handler-conformance.js";
export { handlerConformance } from "./testing/handler-conformance.js";
export { registryConformance } from "./testing/registry-conformance.js";
export { sampleRelease } from "./testing/sample-release.js";
export type { TestKiwi, TestKiwiOptions } from "./testing/test-kiwi.js";
export { testKiwi } from "./testing/test-kiwi.js";
