import { z } from 'zod';
import { defineRequest } from './messages.ts';

export const VIEWS = ['southeast', 'southwest', 'northwest', 'northeast', 'corners', 'top'] as const;

/** The part of `render_view` that is in the game. `input` and the answer are the tool's. */
export const drawView = defineRequest({
  service: 'mc-connector',
  name: 'draw-view',
  effect: 'read',
  timeoutMs: 50_000,
  input: z.object({
    input: z.unknown(),
    design: z
      .object({ tool: z.string(), input: z.unknown(), schematic: z.uuid().optional() })
      .optional()
      .describe('The call that made the plan or the edit. Without it, the world is drawn.'),
  }),
  output: z.record(z.string(), z.unknown()),
});
