import { type BlockState, BlueprintError, type CompoundTag, parseBlockState, Structure } from '@lodewright/minecraft';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { elementsOf, entriesOf, field, numberIn, numbersIn, parseNbt, type RawTag, toTag } from '../nbt/binary-nbt.ts';

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
const RESAVE = 'Load it in WorldEdit and save it as a Sponge .schem';

export interface Schematic {
  /** With its lowest corner at 0, 0, 0. */
  structure: Structure;
  blockEntities: number;
  entities: number;
}

/** Reads versions 1 to 3 of Sponge's format. Throws a BlueprintError. */
export async function readSchematic(bytes: Buffer): Promise<Schematic> {
  const file = await unpack(bytes);
  const root = field(file, 'Schematic') ?? file;
  if (field(root, 'Materials')) throw new BlueprintError(`it is an MCEdit schematic, from before 1.13. ${RESAVE}`);
  if (field(root, 'Regions')) throw new BlueprintError('it is a Litematica file. Export it as a Sponge .schem');
  const version = numberIn(field(root, 'Version'));
  if (version === undefined || version < 1 || version > 3)
    throw new BlueprintError(`it is not a Sponge schematic of version 1 to 3. ${RESAVE}`);

  // Sizes are unsigned shorts.
  const [x = 0, y = 0, z = 0] = ['Width', 'Height', 'Length'].map(
    (name) => (numberIn(field(root, name)) ?? 0) & 0xffff,
  );
  if (x * y * z === 0) throw new BlueprintError('it has no blocks');
  const structure = new Structure({ min: { x: 0, y: 0, z: 0 }, max: { x: x - 1, y: y - 1, z: z - 1 } });
  const blocks = version === 3 ? field(root, 'Blocks') : root;
  readCells(structure, field(blocks, 'Palette'), numbersIn(field(blocks, version === 3 ? 'Data' : 'BlockData')));

  const blockEntities = elementsOf(field(blocks, version === 1 ? 'TileEntities' : 'BlockEntities'));
  for (const entity of blockEntities) {
    const [x = -1, y = -1, z = -1] = numbersIn(field(entity, 'Pos'));
    const state = structure.at({ x, y, z });
    const data = toTag((version === 3 ? field(entity, 'Data') : entity) ?? { type: 'compound', value: {} });
    if (!state || data.type !== 'compound') continue;
    structure.cells[structure.indexOf({ x, y, z })] = structure.numberOf(withData(state, data));
  }
  return { structure, blockEntities: blockEntities.length, entities: elementsOf(field(root, 'Entities')).length };
}

function withData(state: BlockState, data: CompoundTag): BlockState {
  for (const key of ['Pos', 'Id', 'id', 'x', 'y', 'z', 'ContentVersion']) data.entries.delete(key);
  return data.entries.size > 0 ? { ...state, data } : state;
}

async function unpack(bytes: Buffer): Promise<RawTag> {
  try {
    const isZipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    return await parseNbt(isZipped ? await promisify(gunzip)(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }) : bytes);
  } catch (error) {
    const isLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new BlueprintError(
      isLarge ? 'it unpacks to over 64 MB: save it in parts' : `it is damaged, or is no schematic. ${RESAVE}`,
    );
  }
}

/** Each cell is a varint, in the same order as a structure's. */
function readCells(structure: Structure, palette: RawTag | undefined, bytes: number[]): void {
  const numbers = new Map<number | undefined, number>();
  for (const [text, index] of entriesOf(palette)) {
    const state = parseBlockState(text);
    numbers.set(numberIn(index), state.id === 'minecraft:structure_void' ? 0 : structure.numberOf(state));
  }
  let [cell, value, shift] = [0, 0, 0];
  for (const byte of bytes) {
    value |= (byte & 0x7f) << shift;
    shift += 7;
    if (byte & 0x80) continue;
    const number = numbers.get(value);
    if (number === undefined) throw new BlueprintError('it is damaged: a block is not in its palette');
    structure.cells[cell++] = number;
    value = shift = 0;
  }
  if (cell !== structure.cells.length) throw new BlueprintError('it is damaged: its blocks do not match its size');
}
