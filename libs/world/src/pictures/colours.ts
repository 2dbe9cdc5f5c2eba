/** As 0xRRGGBB. */
export type Colour = number;

const DYES: Record<string, Colour> = {
  white: 0xecefef,
  light_gray: 0x9a9a94,
  gray: 0x4b5054,
  black: 0x23232a,
  brown: 0x76502f,
  red: 0xb0302a,
  orange: 0xee7b1c,
  yellow: 0xf6cb30,
  lime: 0x76bf25,
  green: 0x587425,
  cyan: 0x1d8c94,
  light_blue: 0x46b0dc,
  blue: 0x3a44a4,
  purple: 0x7f33ae,
  magenta: 0xbf4cb5,
  pink: 0xee96b2,
};

/** The planks, then the bark. */
const WOODS: Record<string, [Colour, Colour]> = {
  dark_oak: [0x5d4023, 0x483722],
  pale_oak: [0xe6dad6, 0x5c5450],
  oak: [0xb38f58, 0x6e5533],
  spruce: [0x7f5d39, 0x52381e],
  birch: [0xd2c087, 0xdcdad2],
  jungle: [0xaa7956, 0x5a471d],
  acacia: [0xb35f34, 0x6b645a],
  mangrove: [0x7c3835, 0x56432b],
  cherry: [0xe5b6ae, 0x3b242f],
  bamboo: [0xc7b255, 0x7e9138],
  crimson: [0x6e3449, 0x5f1e24],
  warped: [0x2f6f6a, 0x3c3c52],
};

const TERRACOTTA = 0x9a6046;
const UNKNOWN = 0x99909e;

/** By words in a block's name, the first that fits. They are our own, chosen by eye. */
const MATERIALS: [RegExp, Colour][] = [
  [/^window$/, 0x2f3b47],
  [/^soul_(torch|wall|lantern|fire|camp)/, 0x6fe3ea],
  [/redstone_lamp/, 0xa5703f],
  [/redstone/, 0xc81e14],
  [/sea_lantern|beacon|froglight|end_rod/, 0xd5efe6],
  [/torch|^lantern|copper_lantern|glowstone|shroomlight|candle/, 0xffd34d],
  [/lava|fire$|magma/, 0xf06a14],
  [/cauldron|anvil|hopper|chain|netherite|_bars$/, 0x4a4c52],
  [/^water$|bubble_column/, 0x3568d4],
  [/tinted_glass/, 0x3b3144],
  [/glass/, 0xb5e2f2],
  [/(^|_)ice$/, 0x94b9f4],
  [/snow|calcite|bone|quartz|cobweb|diorite|daisy|bluet|valley|mushroom_stem/, 0xefeeea],
  [/cherry_leaves|petals|peony|lilac|allium/, 0xeba9c6],
  [/(spruce|dark_oak|pale_oak)_leaves/, 0x35603a],
  [/birch_leaves/, 0x6b9444],
  [/leaves|azalea|vine|lily_pad|cactus|kelp|dripleaf|potted/, 0x42832f],
  [/mossy/, 0x728462],
  [/grass_path|dirt_path/, 0xa98d4f],
  [/dead_bush|dry_grass|litter|ladder|scaffolding/, 0x9c7440],
  [/grass|fern|moss|sapling|sugar_cane|melon|slime|carrots|potatoes|beetroots|^bush|berry/, 0x6fa846],
  [/wheat|hay|sponge|honey|bee/, 0xcfac34],
  [/poppy|rose|tnt|wart/, 0xc02c24],
  [/gold|dandelion|sunflower|^bell$/, 0xf3cf42],
  [/orchid|cornflower|lapis/, 0x3560c4],
  [/diamond/, 0x63e4dc],
  [/emerald/, 0x34c760],
  [/coal|blackstone|sculk/, 0x2b292e],
  [/oxidized/, 0x55a487],
  [/weathered/, 0x6f9a72],
  [/exposed/, 0xa27f69],
  [/copper|lightning_rod|resin/, 0xc26f4f],
  [/iron|heavy_weighted|rail/, 0xd4d4d4],
  [/pumpkin|jack_o/, 0xd9821e],
  [/obsidian|ender_chest|enchanting/, 0x241a38],
  [/amethyst|portal/, 0x8a5fc8],
  [/purpur|chorus|shulker/, 0xa87fa8],
  [/dark_prismarine/, 0x365e4e],
  [/prismarine/, 0x66a99b],
  [/end_stone/, 0xdbdfa2],
  [/nether_brick/, 0x3a1c21],
  [/netherrack|crimson_nylium/, 0x6f2f2f],
  [/red_sand/, 0xbc6425],
  [/soul_s|podzol|farmland/, 0x59402a],
  [/sand/, 0xdccf9f],
  [/mud_brick|packed_mud/, 0x8f6e53],
  [/deepslate|basalt|bedrock|^mud$/, 0x4c4c52],
  [/mycelium/, 0x76686d],
  [/dirt|roots/, 0x876143],
  [/granite|dripstone|terracotta|pot$/, TERRACOTTA],
  [/^brick/, 0xa05a48],
  [/tuff/, 0x6c6e66],
  [/clay|smooth_stone/, 0xa3a6ad],
  [/chest/, 0xb47d2e],
  [/table|bookshelf|barrel|composter|lectern|loom|note_block|jukebox/, 0x8a6238],
  [/stone|andesite|gravel|furnace|smoker|dispenser|dropper|piston|observer|lever|repeater|comparator/, 0x878787],
];

export function mix(a: Colour, b: Colour, share: number): Colour {
  const red = ((a >> 16) * (1 - share) + (b >> 16) * share) | 0;
  const green = (((a >> 8) & 255) * (1 - share) + ((b >> 8) & 255) * share) | 0;
  return (red << 16) | (green << 8) | (((a & 255) * (1 - share) + (b & 255) * share) | 0);
}

export const darker = (colour: Colour, light: number): Colour => mix(0, colour, light);

/** `isEnd` is for the face that shows a log's rings, or the top of any other block. */
export function colourOf(name: string, isEnd = false): Colour {
  const dye = Object.keys(DYES).find((each) => `${name}_`.startsWith(`${each}_`));
  if (dye && !/sand|nether|_ice|orchid/.test(name)) {
    const colour = DYES[dye] ?? UNKNOWN;
    return /(?<!glazed)_terracotta/.test(name) ? mix(colour, TERRACOTTA, 0.35) : colour;
  }
  const wood = WOODS[Object.keys(WOODS).find((each) => name.replace('stripped_', '').startsWith(each)) ?? ''];
  if (wood && !/leaves|sapling|nylium|wart/.test(name)) {
    const hasBark = /^(?!stripped).*_(wood|hyphae)$/.test(name) || (/^(?!stripped).*_(log|stem)$/.test(name) && !isEnd);
    // A door must stand out from a wall of its own wood.
    return hasBark ? wood[1] : darker(wood[0], name.endsWith('door') ? 0.8 : 1);
  }
  if (name === 'grass_block' && !isEnd) return colourOf('dirt');
  const colour = MATERIALS.find(([words]) => words.test(name))?.[1] ?? UNKNOWN;
  return name.endsWith('_ore')
    ? mix(colour, colourOf(name.includes('deepslate') ? 'deepslate' : 'stone'), 0.6)
    : colour;
}
