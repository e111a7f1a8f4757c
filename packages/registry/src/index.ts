export type { ArchivedRelease, ItemRecord, Registry } from "./archive.js";
export { type CopyOptions, copyRegistry, type TransferReport } from "./copy.js";
export { type FolderRegistryOptions, folderRegistry } from "./folder/folder-registry.js";
export { type Migration, migrations } from "./migrations.js";
export {
  type SupabaseRegistry,
  type SupabaseRegistryOptions,
  supabaseRegistry,
} from "./supabase/supabase-registry.js";
