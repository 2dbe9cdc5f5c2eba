export { type BlockData, Blocks } from './blocks/block-states.ts';
export { drawPicture, type PictureOptions } from './pictures/picture.ts';
export { readChunk, type SavedChunk } from './regions/region-files.ts';
export { regionFolderOf } from './regions/region-folder.ts';
export { WorldError } from './regions/world-error.ts';
export { readSchematic } from './schematics/sponge.ts';
