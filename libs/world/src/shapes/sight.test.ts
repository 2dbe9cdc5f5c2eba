import { parseBlockState } from '@lodewright/minecraft';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { crossingsOf, directionOf, hitOn } from './sight.ts';

describe('a line of sight', () => {
  it('passes from block to block through their faces, up to the point at its end', () => {
    const coordinate = fc.integer({ min: -99_999, max: 99_999 }).map((value) => value / 100 + 0.003);
    const start = fc.record({ x: coordinate, y: coordinate, z: coordinate });
    const property = fc.property(
      start,
      fc.integer({ min: -180, max: 180 }),
      fc.integer({ min: -90, max: 90 }),
      (from, yaw, pitch) => {
        const direction = directionOf(yaw, pitch);
        const path = crossingsOf({ start: from, direction }, 40).map(({ at }) => [at.x, at.y, at.z]);
        const steps = path
          .slice(1)
          .map((at, index) => at.reduce((sum, value, axis) => sum + Math.abs(value - path[index][axis]), 0));
        expect(new Set(steps)).toEqual(new Set([1]));
        expect(path.at(-1)).toEqual(['x', 'y', 'z'].map((axis) => Math.floor(from[axis] + 40 * direction[axis]) + 0));
      },
    );
    fc.assert(property, { seed: 19, numRuns: 200 });
  });

  it('goes over a slab and meets the side of a whole block', () => {
    const ray = { start: { x: 0.5, y: 0.8, z: 0.5 }, direction: directionOf(-90, 0) };
    const at = { x: 3, y: 0, z: 0 };
    expect(hitOn(parseBlockState('oak_slab'), at, ray)).toBeUndefined();
    expect(hitOn(parseBlockState('stone'), at, ray)).toEqual({ at, face: 'west', distance: 2.5 });
  });
});
