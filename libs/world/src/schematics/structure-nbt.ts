import { boxHolds, itemsOf, numberOf, tagAt } from '@lodewright/minecraft';
import { SAVED_BY } from '../upgrades/versions.ts';
import {
  addBlockEntity,
  addEntity,
  cellFor,
  cellOf,
  type Format,
  listIn,
  NOT_IN_PALETTE,
  pointIn,
  stateIn,
  structureOfSize,
} from './format.ts';

/** What a structure block saves. A cell that it does not list leaves the world's block. */
export const structureNbt: Format = {
  name: 'structure',
  matches: (root) => tagAt(root, 'size') !== undefined && tagAt(root, 'blocks') !== undefined,
  read(root, losses) {
    const structure = structureOfSize(pointIn(tagAt(root, 'size')));
    // A shipwreck has several palettes, of which the game picks one.
    const palette = itemsOf(tagAt(root, 'palette') ?? tagAt(root, 'palettes', 0)).map(stateIn);
    const numbers = palette.map((state) => cellFor(structure, state));
    for (const entry of listIn(root, 'blocks')) {
      const [at, index] = [cellOf(pointIn(tagAt(entry, 'pos')), -1), numberOf(tagAt(entry, 'state')) ?? -1];
      const state = palette[index] ?? NOT_IN_PALETTE;
      if (!boxHolds(structure.box, at)) {
        losses.add({ id: state.id, why: "It lies outside the file's box, and was left out.", count: 1, at });
        continue;
      }
      structure.cells[structure.indexOf(at)] = numbers[index] ?? cellFor(structure, state);
      if (tagAt(entry, 'nbt')) addBlockEntity(structure, at, tagAt(entry, 'nbt'), losses);
    }
    for (const entry of listIn(root, 'entities'))
      addEntity(structure, pointIn(tagAt(entry, 'pos')), tagAt(entry, 'nbt'), losses);
    return { structure, dataVersion: numberOf(tagAt(root, 'DataVersion')) ?? SAVED_BY['1.12'] };
  },
};
