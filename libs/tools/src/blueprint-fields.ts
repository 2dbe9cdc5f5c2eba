import { z } from 'zod';

const coordinate = z.number().min(-30_000_000).max(30_000_000).transform(Math.floor);

/** A block's position. A player's position, with its fractions, means the block that it is in. */
export const blockPosition = z.strictObject({ x: coordinate, y: coordinate, z: coordinate });

export const blockArgument = z.string().trim().min(1).max(32_000);

const step = z.number().int().min(-512).max(512);
const offset = z.strictObject({ x: step, y: step, z: step });
const rows = z.array(z.string().max(1_024)).max(512);

/** What `drawBlueprint` and `expandBlueprint` take. */
export const blueprintFields = {
  origin: blockPosition.describe("Where the blueprint's 0, 0, 0 goes: the first character of the lowest layer"),
  rotation: z
    .literal([0, 90, 180, 270])
    .default(0)
    .describe('Degrees clockwise about the origin. Blocks turn with it.'),
  palette: z
    .record(z.string().regex(/^\S{1,32}$/, 'a key is 1 to 32 characters with no space'), blockArgument)
    .refine((palette) => Object.keys(palette).length <= 1_000, 'a palette has at most 1,000 blocks')
    .optional()
    .describe('Such as {"#": "oak_planks", "D": "oak_door[facing=south]"}. A door or bed gets its second half.'),
  layers: z
    .array(z.union([rows, z.strictObject({ rows, repeat: z.number().int().min(1).max(512) })]))
    .max(512)
    .optional()
    .describe(
      'From the bottom up. Each is rows from north to south (+z), and a row is palette keys of one character from ' +
        'west to east (+x). "." is air, and a space leaves the block as it is.',
    ),
  shapes: z
    .array(
      z.strictObject({
        shape: z.enum(['box', 'walls', 'cylinder', 'sphere', 'dome', 'pyramid', 'line']).default('box'),
        from: offset,
        to: offset,
        block: blockArgument.describe('A palette key or a block'),
        hollow: z.boolean().optional().describe('Only its skin; the inside stays as it is'),
      }),
    )
    .max(5_000)
    .optional()
    .describe('Drawn in order, over the layers. Each fills the box between two corners, counted from the origin.'),
};
