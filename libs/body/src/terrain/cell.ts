import type { Point } from '../geometry/point.ts';

/** What one block state means to somebody on foot. */
export interface Cell {
  name: string;
  /** The top of what it collides with: 0 for air, 1.5 for a fence. */
  height: number;
  /** A head can be in it. */
  open: boolean;
  /** Feet can be in it: it is open, or as low as a carpet. */
  low: boolean;
  /** It can be stood on. */
  floor: boolean;
  /** It fills its cube, and hides what is behind it. */
  opaque: boolean;
  water: boolean;
  lava: boolean;
  /** It hurts or traps whoever is in it or on it. */
  harmful: boolean;
  climbable: boolean;
  /** A door or gate that a hand can open, or that stands open. */
  door: boolean;
  /** It falls when the block under it goes. */
  falls: boolean;
  /** A fall onto it, or a block set on it, turns it to dirt. */
  tramples: boolean;
  /** The world generates it, so breaking it spoils nobody's work. */
  natural: boolean;
  /** Natural, and no part of a tree. */
  ground: boolean;
  /** A placed block simply takes its place. */
  replaceable: boolean;
  shapes: readonly (readonly number[])[];
  properties: Readonly<Record<string, unknown>>;
}

export interface Terrain {
  cell(x: number, y: number, z: number): Cell;
  /** The height at which one stands on a column's ground, below any tree or roof. */
  groundLevel(x: number, z: number): number | undefined;
}

const oneOf = (...names: string[]): RegExp => new RegExp(`^(${names.join('|')})$`);

/** What the game's caves and sculk may eat into, which is what its land is made of. */
const GROUND_TAGS = oneOf(
  '(overworld|nether)_carver_replaceables',
  'sculk_replaceable',
  'base_stone_\\w+',
  '[a-z]+_ores',
);

/** Those tags also hold every colour of terracotta, and these colours are only ever a player's. */
const DYED = oneOf('(magenta|light_blue|lime|pink|gray|cyan|purple|blue|green|black)_terracotta');
const HARMFUL_TAGS = oneOf('fire', 'campfires', 'portals');

// By name, for what no tag holds, and for a proxy that passes no tags on.
const GROUND = oneOf(
  ...['stone', 'granite', 'diorite', 'andesite', 'deepslate', 'tuff', 'calcite', 'dripstone_block', '\\w+_ore'],
  ...['grass_block', '(coarse_|rooted_)?dirt', 'podzol', 'mycelium', 'mud', 'clay', 'moss_block', 'gravel'],
  ...['(red_)?sand(stone)?', 'snow(_block)?', 'netherrack', 'soul_(sand|soil)', 'basalt', 'blackstone', '\\w+_nylium'],
  'end_stone',
);
const HARMFUL = oneOf(
  ...['(soul_)?(camp)?fire', 'cactus', 'magma_block', 'sweet_berry_bush', 'wither_rose', 'powder_snow', 'cobweb'],
  ...['pointed_dripstone', 'lava(_cauldron)?', '(nether|end)_portal', 'end_gateway', 'tripwire'],
);
const WATER = oneOf('water', 'bubble_column', 'kelp(_plant)?', '(tall_)?seagrass');
const FALLING = oneOf('(red_|suspicious_)?sand', '(suspicious_)?gravel', '\\w+_concrete_powder', '\\w*anvil');
const REPLACEABLE = oneOf(
  '(cave_|void_)?air',
  'water',
  '(short_|tall_)?grass',
  '(large_)?fern',
  'dead_bush',
  'vine',
  'snow',
);

export const isOre = (name: string): boolean => name.endsWith('_ore') || name === 'ancient_debris';

export function cellOf(
  name: string,
  shapes: Cell['shapes'],
  properties: Cell['properties'],
  transparent: boolean,
  tags: readonly string[] = [],
): Cell {
  const height = Math.max(0, ...shapes.map((shape) => shape[4] ?? 0));
  const harmful = HARMFUL.test(name) || tags.some((tag) => HARMFUL_TAGS.test(tag));
  // These two are all that the bot's physics can climb.
  const climbable = name === 'ladder' || name === 'vine';
  const door = /_(door|fence_gate)$/.test(name) && (name !== 'iron_door' || properties.open === true);
  const open = !harmful && (height === 0 || climbable || door);
  const coversMiddle = shapes.some(
    ([x0 = 1, , z0 = 1, x1 = 0, , z1 = 0]) => Math.max(x0, z0) <= 0.5 && Math.min(x1, z1) >= 0.5,
  );
  const isLand = tags.some((tag) => GROUND_TAGS.test(tag)) && !WATER.test(name) && !DYED.test(name);
  const ground = GROUND.test(name) || (isLand && !harmful);
  const isLeaves = name.endsWith('_leaves') || tags.includes('leaves');
  return {
    name,
    height: open ? 0 : height,
    open,
    low: open || (!harmful && height < 0.4),
    floor: !open && !harmful && height >= 0.5 && height <= 1 && coversMiddle,
    opaque: !transparent && shapes.length === 1 && shapes[0]?.join() === '0,0,0,1,1,1',
    water: WATER.test(name) || properties.waterlogged === true,
    lava: name === 'lava',
    harmful,
    climbable,
    door,
    falls: FALLING.test(name),
    tramples: name === 'farmland',
    natural: ground || (isLeaves && properties.persistent !== true),
    ground: ground && height >= 0.5,
    // Snow is replaced only while it is one layer, which has no height.
    replaceable: !harmful && height === 0 && (REPLACEABLE.test(name) || tags.includes('replaceable')),
    shapes,
    properties,
  };
}

/** Outside the loaded chunks, and below the world. Nothing enters it, stands on it or digs beside it. */
export const UNKNOWN: Cell = { ...cellOf('unknown', [[0, 0, 0, 1, 1, 1]], {}, false), floor: false };

export interface ChunkedTerrain extends Terrain {
  /** Visits each block of a chunk that passes the test. */
  eachInChunk(x: number, z: number, test: (cell: Cell) => boolean, visit: (at: Point) => void): void;
}
