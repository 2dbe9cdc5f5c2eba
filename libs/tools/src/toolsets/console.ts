import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { wording } from '../text-kinds.ts';

export const runConsoleCommand = defineTool({
  name: 'run_console_command',
  description:
    "Runs one Minecraft command as the server's console, and returns the server's reply. The console has no " +
    'position and is no player, so @s and ~ mean nothing: name the player, or use "execute at NAME run ...". ' +
    'A command is at most 1,446 bytes.',
  toolset: 'console',
  service: 'mc-connector',
  effect: 'privileged',
  input: z.strictObject({
    command: z.string().trim().min(1).max(32_767).describe('Such as "give Steve diamond 1"'),
  }),
  output: z.object({
    status: z
      .enum(['succeeded', 'failed', 'no_answer', 'unknown'])
      .describe("`no_answer`: the server said nothing, which proves nothing. `unknown`: the reply is not the game's."),
    exists: z.boolean().nullable().describe('Whether the server has this command; null when the reply does not tell'),
    feedback: wording().describe("The server's reply"),
  }),
});
