import type { Version } from '../game/version.ts';
import { AIR, type Section } from '../world/chunk.ts';

export const MIN_Y = -64;
/** Nothing is generated at or above this height. */
export const CEILING = 128;

/** A chunk while it is generated: one array, addressed by world height and by x and z from 0 to 15. */
export class ProtoChunk {
  readonly states = new Uint16Array((CEILING - MIN_Y) * 256);
  /** The top of the ground of each column, in z, x order. */
  readonly heights = new Int16Array(256);
  readonly x: number;
  readonly z: number;

  constructor(
    readonly version: Version,
    readonly chunkX: number,
    readonly chunkZ: number,
  ) {
    this.x = chunkX * 16;
    this.z = chunkZ * 16;
  }

  stateOf(block: string): number {
    return this.version.data.blocksByName[block]?.defaultState ?? AIR;
  }

  /** -1 outside the chunk. */
  get(x: number, y: number, z: number): number {
    return (x | z) & ~15 ? -1 : (this.states[((y - MIN_Y) << 8) | (z << 4) | x] ?? -1);
  }

  set(x: number, y: number, z: number, state: number): void {
    if (!((x | z) & ~15)) this.states[((y - MIN_Y) << 8) | (z << 4) | x] = state;
  }

  height(x: number, z: number): number {
    return this.heights[(z << 4) | x] ?? 0;
  }

  sections(): Section[] {
    return Array.from({ length: this.states.length / 4096 }, (_, level) => {
      const states = this.states.subarray(level * 4096, (level + 1) * 4096);
      for (let i = 1; i < 4096; i++) if (states[i] !== states[0]) return states.slice();
      return states[0] ?? AIR;
    });
  }
}
