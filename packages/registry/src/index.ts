export type { ArchivedRelease, ItemRecord, Registry } from "./archive.js";
export { type FolderRegistryOptions, folderRegistry } from "./folder/folder-registry.js";
