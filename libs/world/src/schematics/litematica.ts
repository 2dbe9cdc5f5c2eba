import {
  addPoints,
  BlueprintError,
  type Box,
  boxAround,
  boxBetween,
  type CompoundTag,
  hangsOnBlock,
  cellOfEntity,
  isAir,
  MAX_STRUCTURE_VOLUME,
  moveBox,
  numberOf,
  type Point,
  sizeOf,
  type Structure,
  subtractPoints,
  type Tag,
  tagAt,
  volumeOf,
} from '@lodewright/minecraft';
import { bytesOf, packedArray } from '../nbt/bounded-nbt.ts';
import { compound, fieldsOf, int, list, string } from '../nbt/tags.ts';
import { SAVED_BY } from '../upgrades/versions.ts';
import {
  addBlockEntity,
  addEntity,
  cellFor,
  type Contents,
  damaged,
  flatten,
  type Format,
  listIn,
  NOT_IN_PALETTE,
  pointFields,
  pointIn,
  positionTag,
  stateIn,
  stateTag,
  STRUCTURE_VOID,
  structureOfSize,
  ZERO,
} from './format.ts';

const bitsFor = (states: number): number => Math.max(2, Math.ceil(Math.log2(Math.max(1, states))));

/** The indices are one run of bits, lowest first, across big-endian longs. This is where a byte of that run lies. */
const placeOfByte = (index: number): number => index ^ 7;

/** A region reaches from its `Position` by its `Size`, which is negative where it was selected from the far corner. */
function boxOf(region: Tag): Box | undefined {
  const [position, size] = [pointIn(tagAt(region, 'Position')), pointIn(tagAt(region, 'Size'))];
  if (![position, size].flatMap(Object.values).every(Number.isInteger)) throw damaged('a region has no place or size');
  const [x = 0, y = 0, z = 0] = [size.x, size.y, size.z].map((side) => side - Math.sign(side));
  return size.x * size.y * size.z === 0 ? undefined : boxBetween(position, addPoints(position, { x, y, z }));
}

export const litematica: Format = {
  name: 'Litematica',
  matches: (root) => tagAt(root, 'Regions') !== undefined,
  read(root, losses) {
    const regions = fieldsOf(tagAt(root, 'Regions')).flatMap(([, tag]) => {
      const box = boxOf(tag);
      return box ? [{ tag, box }] : [];
    });
    if (regions.length === 0) throw new BlueprintError('it has no blocks');
    const bounds = regions.map(({ box }) => box).reduce(boxAround);
    const structure = structureOfSize(sizeOf(bounds));
    if (regions.reduce((sum, { box }) => sum + volumeOf(box), 0) > 2 * MAX_STRUCTURE_VOLUME)
      throw new BlueprintError('its regions add up to over 8,000,000 blocks: save it in parts');
    const shift = subtractPoints(ZERO, bounds.min);
    for (const { tag, box } of regions) readCells(structure, moveBox(box, shift), tag);
    for (const { tag, box } of regions) {
      const [corner, position] = [box.min, pointIn(tagAt(tag, 'Position'))].map((at) => addPoints(at, shift)) as [
        Point,
        Point,
      ];
      for (const entry of listIn(tag, 'TileEntities'))
        addBlockEntity(structure, addPoints(pointIn(entry), corner), tagAt(entry, 'TileNBT') ?? entry, losses);
      for (const entry of listIn(tag, 'Entities'))
        addEntity(structure, addPoints(pointIn(tagAt(entry, 'Pos')), position), entry, losses);
    }
    return { structure, dataVersion: numberOf(tagAt(root, 'MinecraftDataVersion')) ?? SAVED_BY['1.12'] };
  },
};

/** Where regions overlap, air does not replace a block. */
function readCells(structure: Structure, box: Box, region: Tag): void {
  const palette = listIn(region, 'BlockStatePalette').map(stateIn);
  const [bytes, bits] = [bytesOf(tagAt(region, 'BlockStates')), bitsFor(palette.length)];
  if (bits > 16) throw new BlueprintError('it has over 65,535 different blocks');
  if (bytes.length < 8 * Math.ceil((volumeOf(box) * bits) / 64)) throw damaged('its blocks do not match its size');
  const numbers = palette.map((state) => cellFor(structure, state));
  const isWeak = palette.map((state) => isAir(state) || state.id === STRUCTURE_VOID.id);
  const byteAt = (index: number): number => bytes[placeOfByte(index)] ?? 0;
  const { cells } = structure;
  let bit = 0;
  for (let y = box.min.y; y <= box.max.y; y++)
    for (let z = box.min.z; z <= box.max.z; z++)
      for (let x = box.min.x, cell = structure.indexOf({ x, y, z }); x <= box.max.x; x++, cell++, bit += bits) {
        const first = bit >>> 3;
        const run = byteAt(first) | (byteAt(first + 1) << 8) | (byteAt(first + 2) << 16);
        const index = (run >> (bit & 7)) & ((1 << bits) - 1);
        if (isWeak[index] && cells[cell] !== 0) continue;
        cells[cell] = numbers[index] ?? (numbers[index] = cellFor(structure, NOT_IN_PALETTE));
      }
}

export function writeLitematica({ structure, dataVersion }: Contents, name: string, date: Date): CompoundTag {
  const { palette, indices, blockEntities } = flatten(structure);
  const bits = bitsFor(palette.length);
  const bytes = Buffer.alloc(8 * Math.ceil((indices.length * bits) / 64));
  const isBlock = palette.map((state) => !isAir(state) && state.id !== STRUCTURE_VOID.id);
  let blocks = 0;
  indices.forEach((index, cell) => {
    blocks += Number(isBlock[index]);
    for (let run = index << ((cell * bits) & 7), byte = (cell * bits) >>> 3; run > 0; run >>= 8, byte++)
      bytes[placeOfByte(byte)] = (bytes[placeOfByte(byte)] ?? 0) | (run & 0xff);
  });
  const size = compound(pointFields(structure.size));
  const time: Tag = { type: 'long', value: BigInt(date.getTime()) };
  const region = compound({
    Position: compound(pointFields(ZERO)),
    Size: size,
    BlockStatePalette: list(palette.map(stateTag)),
    BlockStates: packedArray('longArray', bytes),
    TileEntities: list(
      blockEntities.map(({ at, id, data }) =>
        compound({ ...Object.fromEntries(data.entries), id: string(id), ...pointFields(at) }),
      ),
    ),
    Entities: list(
      structure.entities.map((entity) => {
        const at = subtractPoints(entity.at, structure.box.min);
        const { x, y, z } = cellOfEntity({ ...entity, at });
        const hook = hangsOnBlock(entity.id) && { TileX: int(x), TileY: int(y), TileZ: int(z) };
        return compound({
          ...Object.fromEntries(entity.data.entries),
          ...hook,
          id: string(entity.id),
          Pos: positionTag(at),
        });
      }),
    ),
    PendingBlockTicks: list([]),
    PendingFluidTicks: list([]),
  });
  return compound({
    // Litematica went to version 7 with the game's item components, and a release of it opens none later than its own.
    Version: int(dataVersion >= SAVED_BY['1.20.5'] ? 7 : 6),
    SubVersion: int(1),
    MinecraftDataVersion: int(dataVersion),
    Metadata: compound({
      Name: string(name),
      Author: string('Lodewright'),
      Description: string(''),
      RegionCount: int(1),
      TotalVolume: int(indices.length),
      TotalBlocks: int(blocks),
      TimeCreated: time,
      TimeModified: time,
      EnclosingSize: size,
    }),
    Regions: compound({ [name]: region }),
  });
}
