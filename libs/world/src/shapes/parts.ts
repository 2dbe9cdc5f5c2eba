import { anyOf, type BlockState, isAir, supportOf } from '@lodewright/minecraft';

/** A box within a block, in sixteenths, and the material that it is of if that is not the block's own. */
export type Part = [x0: number, y0: number, z0: number, x1: number, y1: number, z1: number, material?: string];

type Properties = BlockState['properties'];

/** Clockwise. */
export const SIDES = ['north', 'east', 'south', 'west'] as const;

const CUBE: Part = [0, 0, 0, 16, 16, 16];

export const nameOf = ({ id }: BlockState): string => id.slice(id.indexOf(':') + 1);

const post = (width: number, bottom: number, top: number, material?: string): Part => {
  const inset = (16 - width) / 2;
  return [inset, bottom, inset, 16 - inset, top, 16 - inset, material];
};

const upsideDown = (parts: Part[], is = true): Part[] =>
  is ? parts.map(([x0, y0, z0, x1, y1, z1, material]) => [x0, 16 - y1, z0, x1, 16 - y0, z1, material]) : parts;

/** Parts that were made facing north, turned to face `side`. */
function turned(parts: Part[], side = 'north'): Part[] {
  for (let turns = (SIDES as readonly string[]).indexOf(side); turns > 0; turns--)
    parts = parts.map(([x0, y0, z0, x1, y1, z1, material]) => [16 - z1, y0, x0, 16 - z0, y1, x1, material]);
  return parts;
}

const arms = (properties: Properties, arm: Part[]): Part[] =>
  SIDES.flatMap((side) => (/^(true|low|tall|side|up)$/.test(properties[side] ?? '') ? turned(arm, side) : []));

function stairs({ shape = 'straight', half }: Properties): Part[] {
  const [x0, x1] = shape.endsWith('left') ? [0, 8] : [8, 16];
  const back: Part = shape.startsWith('outer') ? [x0, 8, 0, x1, 16, 8] : [0, 8, 0, 16, 16, 8];
  const corner: Part[] = shape.startsWith('inner') ? [[x0, 8, 8, x1, 16, 16]] : [];
  return upsideDown([[0, 0, 0, 16, 8, 16], back, ...corner], half === 'top');
}

function door({ half, open, hinge }: Properties): Part[] {
  const handle = (hinge === 'right') === (open === 'true') ? 12 : 2;
  const panel: Part[] = [
    [0, 0, 13, 16, 16, 16],
    half === 'upper' ? [3, 4, 12.8, 13, 13, 16.2, 'window'] : [handle, 13, 12, handle + 2, 15, 16.2, 'gold'],
  ];
  return open === 'true' ? turned(panel, hinge === 'right' ? 'west' : 'east') : panel;
}

function gate({ open }: Properties): Part[] {
  const bars = (x0: number, z0: number, x1: number, z1: number): Part[] =>
    [6, 12].map((y) => [x0, y, z0, x1, y + 3, z1]);
  const leaves: Part[] =
    open === 'true' ? [...bars(0, 1, 2, 7), ...bars(14, 1, 16, 7)] : [...bars(2, 7, 14, 9), [6, 9, 7, 10, 12, 9]];
  return [[0, 5, 7, 2, 16, 9], [14, 5, 7, 16, 16, 9], ...leaves];
}

const ladder = (): Part[] => [
  [2, 0, 14, 4, 16, 16],
  [12, 0, 14, 14, 16, 16],
  ...[1, 5, 9, 13].map((y): Part => [1, y, 13, 15, y + 2, 15]),
];

const bed = ({ part }: Properties): Part[] => [
  [0, 0, 0, 16, 4, 16, 'oak'],
  [0, 4, part === 'head' ? 8 : 0, 16, 9, 16],
  ...(part === 'head' ? [[0, 4, 0, 16, 9, 8, 'white'] as Part] : []),
];

function button({ face = 'wall' }: Properties): Part[] {
  return face === 'wall' ? [[5, 6, 14, 11, 10, 16]] : upsideDown([[5, 0, 6, 11, 2, 10]], face === 'ceiling');
}

const tufts = (height: number): Part[] => [
  [3, 0, 4, 5, height * 0.7, 6],
  [10, 0, 3, 12, height, 5],
  [7, 0, 8, 9, height * 0.8, 10],
  [3, 0, 11, 5, height, 13],
  [11, 0, 11, 13, height * 0.6, 13],
];

const FLOWERS = anyOf(
  'dandelion|poppy|blue_orchid|allium|azure_bluet|\\w+_tulip|oxeye_daisy|cornflower|lily_of_the_valley|wither_rose',
  'sunflower|lilac|peony|rose_bush|torchflower|\\w+_eyeblossom|(red|brown)_mushroom|\\w+_fungus|\\w+_sapling',
);

/** By a block's name, the first that fits. Each is made facing north. */
const SHAPES: [RegExp, (properties: Properties) => Part[]][] = [
  [/^(barrier|light|structure_void|moving_piston|tripwire)$/, () => []],
  [/_stairs$/, stairs],
  [/_slab$/, ({ type }) => (type === 'double' ? [CUBE] : upsideDown([post(16, 0, 8)], type === 'top'))],
  [/_door$/, door],
  [
    /_trapdoor$/,
    ({ open, half }) => (open === 'true' ? [[0, 0, 13, 16, 16, 16]] : upsideDown([post(16, 0, 3)], half === 'top')),
  ],
  [/_pane$/, (sides) => [post(2, 0, 16), ...arms(sides, [[7, 0, 0, 9, 16, 7]])]],
  [
    /_bars$/,
    (sides) => [
      post(2, 0, 16),
      ...arms(sides, [
        [7, 0, 2, 9, 16, 4],
        [7, 7, 0, 9, 9, 7],
      ]),
    ],
  ],
  [/_fence_gate$/, gate],
  [/_fence$/, (sides) => [post(4, 0, 16), ...[6, 12].flatMap((y) => arms(sides, [[7, y, 0, 9, y + 3, 6]]))]],
  [/_wall$/, (sides) => [...(sides.up === 'false' ? [] : [post(8, 0, 16)]), ...arms(sides, [[5, 0, 0, 11, 14, 8]])]],
  [
    /wall_torch$/,
    () => [
      [7, 3, 13, 9, 8, 16, 'oak'],
      [7, 7, 11, 9, 12, 13, 'oak'],
      [6, 11, 10, 10, 15, 14],
    ],
  ],
  [/torch$/, () => [post(2, 0, 9, 'oak'), post(4, 8, 12)]],
  [
    /^(soul_|\w*copper_)?lantern$/,
    ({ hanging }) => [post(6, 1, 8), post(4, 8, 10, 'anvil'), post(1.5, 10, hanging === 'true' ? 16 : 11, 'anvil')],
  ],
  [/^ladder$/, ladder],
  [/_bed$/, bed],
  [/chest$/, () => [post(14, 0, 9), post(14, 9, 10, 'dark_oak'), post(14, 10, 14), [7, 7, 0, 9, 11, 1, 'iron']]],
  [/^(blast_)?furnace$|^smoker$/, () => [CUBE, [3, 2, -0.2, 13, 8, 1, 'coal']]],
  [/_wall_(sign|banner)$/, () => [[0, 4, 14, 16, 13, 16]]],
  [/hanging_sign$/, () => [[1, 0, 7, 15, 10, 9], post(1.5, 10, 16, 'anvil')]],
  [/_sign$|_banner$/, () => [post(2, 0, 8), [0, 8, 7, 16, 16, 9]]],
  [/_button$|^lever$|^tripwire_hook$/, button],
  [/^snow$/, ({ layers = '1' }) => [post(16, 0, 2 * Number(layers))]],
  [/carpet$|^(repeater|comparator)$/, () => [post(16, 0, 1)]],
  [/_plate$|rail$|^(lily_pad|pink_petals|wildflowers|leaf_litter)$/, () => [post(13, 0, 1)]],
  [/^redstone_wire$/, (sides) => [post(4, 0, 1), ...arms(sides, [[7, 0, 0, 9, 1, 6]])]],
  [/^(vine|glow_lichen|sculk_vein)$/, (sides) => arms(sides, [[2, 0, 0, 14, 16, 1]])],
  [/^(farmland|dirt_path)$/, () => [post(16, 0, 15)]],
  [/campfire$/, () => [post(15, 0, 4, 'spruce'), post(7, 4, 13)]],
  [/^(soul_)?fire$/, () => tufts(15)],
  [/chain$|_rod$|^(bamboo|brewing_stand|pointed_dripstone)$/, () => [post(3, 0, 16)]],
  [/^potted_/, () => [post(6, 0, 6, 'terracotta'), post(4, 6, 12)]],
  [/^flower_pot$|candle$|^sea_pickle$|_egg$/, () => [post(5, 0, 6)]],
  [/_(skull|head)$|^bell$/, () => [post(8, 0, 8)]],
  [/anvil$|^(lectern|grindstone|hopper)$/, () => [post(12, 0, 3), post(6, 3, 10), post(14, 10, 15)]],
  [/^(enchanting_table|stonecutter|daylight_detector)$|cake$/, () => [post(15, 0, 9)]],
  [/^(cactus|decorated_pot)$/, () => [post(14, 0, 16)]],
  [/^nether_portal$/, ({ axis }) => turned([[0, 0, 6, 16, 16, 10]], axis === 'z' ? 'east' : 'north')],
  [FLOWERS, () => [post(1.5, 0, 8, 'grass'), post(5, 7, 12)]],
  [/^(sugar_cane|kelp\w*|tall_\w+|large_fern|wheat|cobweb|\w+_vines\w*)$/, () => tufts(16)],
];

/** Roughly what a block looks like. Whatever needs a support and has no shape here is taken for a plant. */
export function partsOf(state: BlockState): Part[] {
  if (isAir(state)) return [];
  const { properties } = state;
  const shape = SHAPES.find(([names]) => names.test(nameOf(state)))?.[1];
  // A standing sign or head has sixteen directions, of which 0 is south.
  const rotation = properties.rotation && SIDES[(Math.round(Number(properties.rotation) / 4) + 2) % 4];
  if (shape) return turned(shape(properties), properties.facing ?? rotation);
  return supportOf(state) && !/sand$|gravel$|powder$|^scaffolding$/.test(nameOf(state)) ? tufts(9) : [CUBE];
}

export const isWholeBlock = (parts: Part[]): boolean => parts.some((part) => part.join() === CUBE.join());
