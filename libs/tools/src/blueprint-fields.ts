import { z } from 'zod';
import { commandArgument, storedText } from './text-kinds.ts';

const coordinate = z.number().min(-30_000_000).max(30_000_000).transform(Math.floor);

/** A block's position. A player's position, with its fractions, means the block that it is in. */
export const blockPosition = z.strictObject({ x: coordinate, y: coordinate, z: coordinate });

export const blockArgument = commandArgument(z.string().trim().min(1).max(32_000));

/** A tag that a file's name was shown as works too. */
export const fileArgument = storedText(z.string().trim().min(1).max(4_096));

const step = z.number().int().min(-512).max(512);
const times = z.number().int().min(1).max(512);
const offset = z.strictObject({ x: step, y: step, z: step });
const symmetry = z.enum(['x', 'z', 'xz']).optional();
const rows = z.array(z.string().max(1_024)).max(512);

const SHAPES = [
  ...(['box', 'walls', 'cylinder', 'sphere', 'dome', 'pyramid', 'cone', 'line', 'arch'] as const),
  ...(['gable', 'hip', 'spiral', 'path', 'foundation'] as const),
];

/** What `drawBlueprint` and `expandBlueprint` take. */
export const blueprintFields = {
  origin: blockPosition.describe("Where the blueprint's 0, 0, 0 goes: the first character of the lowest layer"),
  rotation: z
    .literal([0, 90, 180, 270])
    .default(0)
    .describe('Degrees clockwise about the origin. Blocks turn with it.'),
  mirror: z.enum(['x', 'z']).optional().describe('Flips it first'),
  palette: z
    .record(z.string().regex(/^\S{1,32}$/, 'a key is 1 to 32 characters with no space'), blockArgument)
    .refine((palette) => Object.keys(palette).length <= 1_000, 'a palette has at most 1,000 blocks')
    .optional()
    .describe(
      'Such as {"#": "70%stone,30%andesite", "D": "oak_door[facing=south]"}. A door or bed gets its second half.',
    ),
  layers: z
    .array(z.union([rows, z.strictObject({ rows, repeat: times.optional(), mirror: symmetry })]))
    .max(512)
    .optional()
    .describe(
      'From the bottom up. Each is rows from north to south (+z), and a row is palette keys of one character from ' +
        'west to east (+x). "." is air, and a space leaves the block as it is. mirror reflects in the last column or row.',
    ),
  shapes: z
    .array(
      z.strictObject({
        shape: z.enum(SHAPES).default('box'),
        from: offset,
        to: offset,
        block: blockArgument.describe('A palette key or a block. Stairs for gable, hip and spiral.'),
        hollow: z.boolean().optional().describe('Only its skin; the inside stays as it is'),
        axis: z.enum(['x', 'z']).optional().describe('Of a ridge'),
        width: z.number().int().min(1).max(15).optional().describe('Of a path'),
        mirror: symmetry.describe("Also across the blueprint's middle"),
        repeat: offset.partial().extend({ count: times }).optional(),
      }),
    )
    .max(5_000)
    .optional()
    .describe(
      'Drawn in order, over the layers. Each fills the box between two corners, counted from the origin. A roof of one y finds its own height.',
    ),
};
