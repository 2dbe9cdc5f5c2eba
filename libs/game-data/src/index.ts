export { BOOK_FILES, buildBook, type Built } from './book/build-book.ts';
export { HeardRecipes } from './book/heard-recipes.ts';
export { readBook } from './book/read-book.ts';
export * from './minecraft-data.ts';
export { ByteBudget, LIMITS, PackError, readArchive, type Selection } from './packs/archive.ts';
export { entriesOf } from './packs/pack-folder.ts';
export { parsePackJson } from './packs/pack-json.ts';
export { type Pack, readPacks, type ServerPacks } from './packs/packs.ts';
