import { noise } from './noise.ts';

/** The height of the highest water block of a pond. */
export const WATER_LEVEL = 62;
export const BIOMES = ['plains', 'forest', 'birch_forest', 'windswept_hills'] as const;
export type Biome = (typeof BIOMES)[number];

const ramp = (value: number, from: number, to: number): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));

/** The shape of the land, as functions of a column, so that chunks agree at their borders without seeing each other. */
export class Landscape {
  constructor(readonly salt: number) {}

  /** The height of the top block of the ground. */
  height(x: number, z: number): number {
    const { salt } = this;
    const hills = this.hilliness(x, z);
    const lowland = 62.5 + 6 * noise(salt + 1, x / 90, z / 90) + 2.5 * noise(salt + 2, x / 21, z / 21);
    const rise = hills && hills * (30 * noise(salt + 3, x / 44, z / 44) + 6 * noise(salt + 4, x / 11, z / 11));
    const pond = ramp(noise(salt + 5, x / 34, z / 34), 0.64, 0.9) * (1 - hills);
    return Math.floor(lowland + rise - 10 * pond);
  }

  biome(x: number, z: number): Biome {
    if (this.hilliness(x, z) > 0.5) return 'windswept_hills';
    if (noise(this.salt + 6, x / 110 + 0.5, z / 110 + 0.5) < 0.5) return 'plains';
    return noise(this.salt + 7, x / 150, z / 150) < 0.65 ? 'forest' : 'birch_forest';
  }

  /** Whether a tunnel may break through the surface here. Never beside a pond, which would hang over it. */
  hasCaveMouths(x: number, z: number, height: number): boolean {
    return height > WATER_LEVEL + 3 && noise(this.salt + 8, x / 40, z / 40) > 0.68;
  }

  private hilliness(x: number, z: number): number {
    return ramp(noise(this.salt + 9, x / 170 + 0.5, z / 170 + 0.5), 0.55, 0.85);
  }
}
