import { z } from 'zod';
import { dimensionArgument, isGameDimension, OVERWORLD, positionFields } from '../fields.ts';
import { accountName, knownId, uuid } from '../text-kinds.ts';
import { defineMemoryType } from './memory-type.ts';

const corner = z.strictObject(positionFields);
const owner = z
  .string()
  .regex(/^(\.?\w{1,16}|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})$/i, "expected a player's name or UUID")
  .describe('The player whose land it is. The bot works there, and uses its chests, for them alone.');
const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const cornerText = ({ x, y, z }: z.infer<typeof point>): string => [x, y, z].map(Math.floor).join(' ');

export const location = defineMemoryType({
  input: z
    .union(
      [
        z.strictObject({ ...positionFields, dimension: dimensionArgument }),
        z.strictObject({ from: corner, to: corner, dimension: dimensionArgument, owner: owner.optional() }),
      ],
      'expected a position {x, y, z} or an area {from: {x, y, z}, to: {x, y, z}}, inside the world',
    )
    .describe('A position, or the area between two corners'),
  shown: z.union([
    point.extend({ dimension: knownId() }),
    z.object({
      from: point,
      to: point,
      dimension: knownId(),
      owner: z.union([uuid().length(36), accountName()]).optional(),
    }),
  ]),

  save: ({ dimension = OVERWORLD, ...where }, _ask, vouch) =>
    Promise.resolve({ ...where, dimension: isGameDimension(dimension) ? dimension : vouch(dimension) }),

  describe(saved) {
    if (!('from' in saved)) return { place: saved, words: 'location' };
    const middle = (axis: 'x' | 'y' | 'z'): number => (saved.from[axis] + saved.to[axis]) / 2;
    return {
      place: { x: middle('x'), y: middle('y'), z: middle('z'), dimension: saved.dimension },
      words: `area from ${cornerText(saved.from)} to ${cornerText(saved.to)}`,
    };
  },
});

/** In blocks, along x and z. Undefined for what is no area. */
export function sidesOfArea(location: unknown): number[] | undefined {
  const { from, to } = (location ?? {}) as Partial<Record<'from' | 'to', { x: number; z: number }>>;
  return from && to && (['x', 'z'] as const).map((axis) => Math.abs(Math.floor(from[axis]) - Math.floor(to[axis])) + 1);
}
