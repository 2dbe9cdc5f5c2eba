import { z } from 'zod';
import { defineEvent, defineNews } from './messages.ts';
import { playerSchema } from './principal.ts';

/** A command still waiting after this long is dropped with a notice: the moment it was typed for has passed. */
export const COMMAND_LIFETIME_MINUTES = 2;

export const playerCommandSchema = z.object({
  id: z.uuid().describe('Also the id of the event, and the request id in the logs'),
  player: playerSchema,
  name: z.string().describe("The command's name, in lower case"),
  text: z.string().max(32_767).describe("What follows the command's name, trimmed. It may be empty."),
  proven: z.boolean().default(false).describe('False when only the log says that this player sent it'),
  run: z
    .uuid()
    .optional()
    .describe('For `agent`, the run whose question `text` answers. For `admin undo`, the run to undo.'),
  heardAt: z.iso.datetime(),
});
export type PlayerCommand = z.infer<typeof playerCommandSchema>;

/**
 * `agent ...` and `admin ...`, which mc-connector records only for a proven operator of `min-op-level`. They are one
 * event so that they keep their order: `admin stop` must not overtake the prompt that it is meant to stop.
 */
export const operatorCommand = defineEvent('operator-command', playerCommandSchema);

/**
 * The service that handles a command announces that it has it. When that does not come within a few seconds,
 * mc-connector tells the player which service is down, and for how long the command will wait.
 */
export const commandTaken = defineNews('command-taken', z.object({ id: z.uuid() }));
