import {
  addPoints,
  type BlockState,
  BlueprintError,
  numberOf,
  parseBlockState,
  type Point,
  rotatePoint,
  stringOf,
  type Structure,
  subtractPoints,
  tagAt,
} from '@lodewright/minecraft';
import { bytesOf } from '../nbt/bounded-nbt.ts';
import { omit } from '../nbt/tags.ts';
import { DYES, legacyIds, legacyItemName, SAVED_BY } from '../upgrades/versions.ts';
import {
  addBlockEntity,
  addEntity,
  cellFor,
  cellOf,
  damaged,
  type Format,
  listIn,
  pointIn,
  sizeIn,
  structureOfSize,
} from './format.ts';

const SKULLS = ['skeleton_skull', 'wither_skeleton_skull', 'zombie_head', 'player_head', 'creeper_head', 'dragon_head'];
const COMPASS = ['north', 'east', 'south', 'west'];
/** These states were not stored: the game worked them out from the neighbours, as it does for a block that lacks them. */
const JOINS = /_(?:fence|pane|bars|wall|stairs)$|:(?:redstone_wire|tripwire|chorus_plant)$/;
const JOINED = [...COMPASS, 'up', 'down', 'shape'];

/** The `.schematic` of MCEdit and of WorldEdit until 1.12, with a number and four bits for each block. */
export const mcedit: Format = {
  name: 'MCEdit',
  matches: (root) => tagAt(root, 'Blocks')?.type === 'byteArray',
  read(root, losses) {
    if ((stringOf(tagAt(root, 'Materials')) ?? 'Alpha') !== 'Alpha')
      throw new BlueprintError('it is for Minecraft Classic or Pocket Edition. Convert it for Java Edition first');
    const numbered = structureOfSize(sizeIn(root));
    const [ids, metadata, high] = ['Blocks', 'Data', 'AddBlocks'].map((key) => bytesOf(tagAt(root, key))) as [
      Buffer,
      Buffer,
      Buffer,
    ];
    const { cells } = numbered;
    if (ids.length !== cells.length || metadata.length !== cells.length)
      throw damaged('its blocks do not match its size');
    const numbers = new Map<number, number>();
    for (let index = 0; index < cells.length; index++) {
      const id = (ids[index] ?? 0) | ((((high[index >> 1] ?? 0) >> (index & 1 ? 4 : 0)) & 15) << 8);
      const key = (id << 4) | ((metadata[index] ?? 0) & 15);
      if (!numbers.has(key)) numbers.set(key, cellFor(numbered, stateOf(id, key & 15)));
      cells[index] = numbers.get(key) ?? 0;
    }
    for (const entry of listIn(root, 'TileEntities')) addBlockEntity(numbered, pointIn(entry), entry, losses);
    const corner = cellOf(pointIn(root, 'WEOrigin'));
    for (const entry of listIn(root, 'Entities'))
      addEntity(numbered, subtractPoints(pointIn(tagAt(entry, 'Pos')), corner), entry, losses);
    const structure = numbered.map(({ state }) => withStoredLook(state));
    joinHalves(structure);
    return { structure, dataVersion: SAVED_BY['1.12'] };
  },
};

function stateOf(id: number, metadata: number): BlockState {
  const { blocks } = legacyIds();
  const text = blocks[`${id}:${metadata}`] ?? blocks[`${id}:0`];
  if (text === undefined) return { id: `numbered:${id}`, properties: {} };
  const state = parseBlockState(text);
  const properties = Object.entries(state.properties).filter(
    ([name]) => !JOINS.test(state.id) || !JOINED.includes(name),
  );
  // An upper half holds only the hinge, in its lowest bit.
  if (state.id.endsWith('_door') && metadata >= 8) properties.push(['hinge', metadata & 1 ? 'right' : 'left']);
  return { id: state.id, properties: Object.fromEntries(properties) };
}

/** A bed's or banner's colour, a head's kind, a pot's plant and a note were in the block entity. */
function withStoredLook(state: BlockState): BlockState {
  const { id, properties, data } = state;
  const number = (key: string): number => numberOf(tagAt(data, key)) ?? 0;
  if (!data) return state;
  if (id.endsWith('_bed')) return { id: `minecraft:${DYES[number('color') & 15]}_bed`, properties };
  if (id.endsWith('_banner'))
    return { id: id.replace('white', DYES[15 - (number('Base') & 15)] ?? ''), properties, data: omit(data, ['Base']) };
  if (id === 'minecraft:note_block') return { id, properties: { note: String(number('note')) } };
  if (id.endsWith('_skull')) {
    const [kind = 'skeleton_skull', isOnWall] = [SKULLS[number('SkullType')], id.includes('_wall_')];
    return {
      id: `minecraft:${isOnWall ? kind.replace(/_(skull|head)$/, '_wall_$1') : kind}`,
      properties: isOnWall ? properties : { rotation: String(number('Rot') & 15) },
      data: omit(data, ['SkullType', 'Rot']),
    };
  }
  if (!/:(?:flower_pot|potted_\w+)$/.test(id)) return state;
  const plant = legacyItemName(tagAt(data, 'Item'), number('Data'))?.id.replace('minecraft:', '') ?? 'air';
  return { id: plant === 'air' ? id : `minecraft:potted_${plant}`, properties };
}

/** Each half of a door stored a part of its states, the top of a tall plant not even its kind, and a chest no side. */
function joinHalves(structure: Structure): void {
  const isHalf = [
    false,
    ...structure.palette.map(({ id, properties }) => properties.half === 'upper' || /:(?:trapped_)?chest$/.test(id)),
  ];
  structure.cells.forEach((cell, index) => {
    const state = isHalf[cell] && structure.palette[cell - 1];
    if (!state) return;
    const at = structure.pointOf(index);
    if (state.id.endsWith('chest')) return structure.set(at, withChestSide(structure, at, state));
    const below = { ...at, y: at.y - 1 };
    const lower = structure.at(below);
    if (lower?.properties.half !== 'lower') return;
    const properties = { ...lower.properties, ...(state.properties.hinge && { hinge: state.properties.hinge }) };
    structure.set(below, { id: lower.id, properties });
    structure.set(at, { id: lower.id, properties: { ...properties, half: 'upper' } });
  });
}

/** The `left` half has its partner clockwise from where it faces. */
function withChestSide(structure: Structure, at: Point, state: BlockState): BlockState {
  const { facing = 'north' } = state.properties;
  const clockwise = rotatePoint({ x: 1, y: 0, z: 0 }, ([0, 90, 180, 270] as const)[COMPASS.indexOf(facing)] ?? 0);
  const sides = { left: addPoints(at, clockwise), right: subtractPoints(at, clockwise) };
  const [type = 'single'] =
    Object.entries(sides).find(
      ([, side]) => structure.at(side)?.id === state.id && structure.at(side)?.properties.facing === facing,
    ) ?? [];
  return { ...state, properties: { ...state.properties, type } };
}
