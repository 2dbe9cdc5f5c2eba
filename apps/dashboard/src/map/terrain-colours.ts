export type Rgb = readonly [number, number, number];

const WATER: Rgb = [58, 112, 168];
const UNKNOWN: Rgb = [139, 134, 124];

// The first that matches counts.
const SURFACES: [RegExp, Rgb][] = [
  [/water|kelp|seagrass/, WATER],
  [/lava|magma/, [222, 98, 36]],
  [/snow|ice|calcite/, [226, 234, 238]],
  [/cherry/, [226, 168, 190]],
  [/leaves|moss|_log$/, [56, 108, 58]],
  [/red_sand|terracotta/, [184, 106, 62]],
  [/soul/, [88, 68, 54]],
  [/sand|end_stone/, [216, 202, 148]],
  [/grass|fern/, [112, 156, 78]],
  [/dirt|podzol|mud|farmland|planks/, [134, 102, 70]],
  [/warped/, [44, 128, 122]],
  [/nether|crimson/, [122, 52, 52]],
  [/mycelium|purpur/, [132, 110, 138]],
  [/deepslate|basalt|blackstone|bedrock|obsidian/, [74, 74, 82]],
];

export const surfaceColour = (block: string): Rgb => SURFACES.find(([pattern]) => pattern.test(block))?.[1] ?? UNKNOWN;

/** `rise` is how much higher a chunk is than its north-western neighbours, where the light comes from. */
export function shaded(surface: Rgb, waterPercent: number, rise: number): number[] {
  const wet = waterPercent / 100;
  const light = 1 + Math.max(-0.25, Math.min(0.25, rise * 0.035)) * (1 - wet);
  return surface.map((value, channel) => (value * (1 - wet) + (WATER[channel] ?? 0) * wet) * light);
}
