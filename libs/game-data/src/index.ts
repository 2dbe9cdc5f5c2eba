export * from './minecraft-data.ts';
export { ByteBudget, LIMITS, PackError, readArchive, type Selection } from './packs/archive.ts';
export { entriesOf } from './packs/pack-folder.ts';
export { parsePackJson } from './packs/pack-json.ts';
export { type Pack, readPacks, type ServerPacks } from './packs/packs.ts';
