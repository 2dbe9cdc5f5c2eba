import { z } from 'zod';
import { defineRequest, nothing } from './messages.ts';
import { playerSchema } from './principal.ts';

export const MAX_CHOICES = 6;
export const MAX_CHOICE_LENGTH = 60;

/** Ends a run's reply with buttons. What the operator then does comes back as an `operatorCommand` with `run`. */
export const offerFollowUps = defineRequest({
  service: 'mc-connector',
  name: 'offer-follow-ups',
  effect: 'write',
  input: z.object({
    run: z.uuid(),
    player: playerSchema,
    choices: z
      .array(z.object({ label: z.string(), answer: z.string().max(MAX_CHOICE_LENGTH) }))
      .max(MAX_CHOICES)
      .optional()
      .describe("Present, though perhaps empty, if the reply asks a question. The player's next line then answers it."),
    canUndo: z.boolean(),
  }),
  output: nothing,
});
