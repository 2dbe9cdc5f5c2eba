import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { callersOwn, wording } from '../text-kinds.ts';

export const runConsoleCommand = defineTool({
  name: 'run_console_command',
  description:
    "Runs one Minecraft command as the server's console, and returns the server's reply. The console has no " +
    'position and is no player, so @s and ~ mean nothing: name the player, or use "execute at NAME run ...". ' +
    'A command is at most 1,446 bytes. Command blocks, click events and functions are refused. A message that ' +
    'needs over 10 tags comes back as one tag, so give "data get" a path.',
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

export const executeCode = defineTool({
  name: 'execute_code',
  description:
    'Runs TypeScript in a sandbox, for loops, arithmetic and many steps in one call. It is type-checked first. ' +
    'In scope: `await tools.NAME(input)` for the other tools, with the same inputs and results (a failure throws an ' +
    'error with a `code`); `output.put(name, value)` and `console.log(...)` to return things; `await sleep(ms)`; ' +
    'and `texts.equals(tag, "Rex")` to test the text behind a tag. There are no imports, files or network, and ' +
    'nothing is kept between calls. Limits: 45 s, 64 MB, 2,000 tool calls and 64 KB of output.',
  toolset: 'console',
  service: 'agent-orchestrator',
  effect: 'privileged',
  input: z.strictObject({
    code: z.string().min(1).max(100_000).describe('Statements. `await` works at the top level.'),
  }),
  output: z.object({
    values: callersOwn().describe('What `output.put` was given, by name. A returned value is under "return".'),
    logs: z.array(wording()).describe('The lines of `console.log`'),
    toolCalls: z.number(),
    changeCount: z.number().describe('Calls that changed something, or may have'),
    changes: z
      .array(z.object({ tool: wording(), input: wording(), outcome: z.enum(['done', 'unknown']) }))
      .describe('The first 100 of those. The audit log has all.'),
    failures: z
      .array(z.object({ tool: wording(), input: wording(), message: wording() }))
      .describe('The first 10 calls that failed, whether or not the code noticed'),
  }),
});
