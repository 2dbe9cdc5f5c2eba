import {
  type BlockState,
  BlueprintError,
  boxHolds,
  type CompoundTag,
  numberOf,
  parseBlockState,
  printBlockState,
  type Structure,
  subtractPoints,
  type Tag,
  tagAt,
} from '@lodewright/minecraft';
import { bytesOf, packedArray } from '../nbt/bounded-nbt.ts';
import { compound, fieldsOf, int, intArray, list, short, string } from '../nbt/tags.ts';
import { legacyIds, SAVED_BY } from '../upgrades/versions.ts';
import {
  addBlockEntity,
  addEntity,
  cellFor,
  cellOf,
  type Contents,
  damaged,
  flatten,
  type Format,
  listIn,
  NOT_IN_PALETTE,
  pointIn,
  positionTag,
  sizeIn,
  structureOfSize,
} from './format.ts';

/** WorldEdit's `.schem`, in versions 1 to 3. They are told apart by their fields, since `Version` may be missing. */
export const sponge: Format = {
  name: 'Sponge',
  matches: (root) => (tagAt(root, 'BlockData') ?? tagAt(root, 'Blocks', 'Palette')) !== undefined,
  read(root, losses) {
    if ((numberOf(tagAt(root, 'Version')) ?? 1) > 3)
      throw new BlueprintError('it is a Sponge schematic of a version after 3. Save it as version 3');
    const structure = structureOfSize(sizeIn(root));
    const isThird = tagAt(root, 'BlockData') === undefined;
    const blocks = isThird ? tagAt(root, 'Blocks') : root;
    readCells(structure, tagAt(blocks, 'Palette'), bytesOf(tagAt(blocks, isThird ? 'Data' : 'BlockData')));
    const dataOf = (entry: Tag): Tag => (isThird && tagAt(entry, 'Data')) || entry;
    for (const entry of listIn(blocks, 'TileEntities', 'BlockEntities'))
      addBlockEntity(structure, pointIn(tagAt(entry, 'Pos')), dataOf(entry), losses);

    // In version 2 WorldEdit gives an entity's place in the world, and that of the lowest corner as `Offset`.
    const prefersWorld = !isThird && tagAt(root, 'Metadata', 'WEOffsetX') !== undefined;
    for (const entry of listIn(root, 'Entities')) {
      const given = pointIn(tagAt(entry, 'Pos'));
      const places = [given, subtractPoints(given, pointIn(tagAt(root, 'Offset')))];
      const at = (prefersWorld ? places.reverse() : places).find((place) =>
        boxHolds(structure.box, cellOf(place, NaN)),
      );
      addEntity(structure, at ?? given, dataOf(entry), losses, tagAt(entry, 'Id'));
    }
    return { structure, dataVersion: numberOf(tagAt(root, 'DataVersion')) ?? guessVersion(structure) };
  },
};

/** Version 1 names none. It was written for 1.13, and by some programs for long after. */
function guessVersion({ palette }: Structure): number {
  const isNewer = ({ id }: BlockState): boolean =>
    id.startsWith('minecraft:') && !legacyIds().flattened.has(id.slice(10));
  return SAVED_BY[palette.some(isNewer) ? '1.14' : '1.13'];
}

/** An entry that is no block becomes one that no server has, and is then left out and named like any other. */
function parseEntry(text: string): BlockState {
  try {
    return parseBlockState(text);
  } catch (error) {
    if (error instanceof BlueprintError) return { id: text, properties: {} };
    throw error;
  }
}

/** Each cell is a varint, in the same order as a structure's. */
function readCells(structure: Structure, palette: Tag | undefined, bytes: Buffer): void {
  const { cells } = structure;
  if (bytes.length < cells.length || bytes.length > 5 * cells.length) throw damaged('its blocks do not match its size');
  const numbers = new Map(
    fieldsOf(palette).map(([text, index]) => [numberOf(index), cellFor(structure, parseEntry(text))]),
  );
  let [cell, value, shift, missing] = [0, 0, 0, 0];
  for (let index = 0; index < bytes.length; index++) {
    const byte = bytes[index] ?? 0;
    value |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte & 0x80) continue;
    cells[cell] = numbers.get(value) ?? (missing ||= cellFor(structure, NOT_IN_PALETTE));
    cell++;
    value = shift = 0;
  }
  if (cell !== cells.length) throw damaged('its blocks do not match its size');
}

export function writeSponge({ structure, dataVersion }: Contents, name: string, date: Date): CompoundTag {
  const { palette, indices, blockEntities } = flatten(structure);
  const bytes = Buffer.alloc(3 * indices.length);
  let length = 0;
  for (let index of indices) {
    for (; index > 0x7f; index >>= 7) bytes[length++] = (index & 0x7f) | 0x80;
    bytes[length++] = index;
  }
  const { size, box, entities } = structure;
  const Schematic = compound({
    Version: int(3),
    DataVersion: int(dataVersion),
    Metadata: compound({ Name: string(name), Date: { type: 'long', value: BigInt(date.getTime()) } }),
    Width: short(size.x),
    Height: short(size.y),
    Length: short(size.z),
    Offset: intArray([0, 0, 0]),
    Blocks: compound({
      Palette: compound(Object.fromEntries(palette.map((state, index) => [printBlockState(state), int(index)]))),
      Data: packedArray('byteArray', bytes.subarray(0, length)),
      BlockEntities: list(
        blockEntities.map(({ at, id, data }) =>
          compound({ Pos: intArray([at.x, at.y, at.z]), Id: string(id), Data: data }),
        ),
      ),
    }),
    Entities: list(
      entities.map(({ at, id, data }) =>
        compound({ Pos: positionTag(subtractPoints(at, box.min)), Id: string(id), Data: data }),
      ),
    ),
  });
  return compound({ Schematic });
}
