import { z } from 'zod';
import { LONG_CALL_MS } from '../body-fields.ts';
import { defineTool } from '../definition.ts';
import { areaForce } from '../edit-fields.ts';
import { memoryName } from '../fields.ts';
import { shownItem } from '../memory-types/item.ts';
import { callersOwn, commandArgument, playerArgument, storedText, uuid, wording } from '../text-kinds.ts';

export const runConsoleCommand = defineTool({
  name: 'run_console_command',
  description:
    "Runs one Minecraft command as the server's console, and returns the server's reply. The console has no " +
    'position and is no player, so @s and ~ mean nothing: name the player, or use "execute at NAME run ...". ' +
    'A command is at most 1,446 bytes. Command blocks, click events and functions are refused. A message that ' +
    'needs over 10 tags comes back as one tag, so give "data get" a path. Only fill, setblock and clone can be undone.',
  toolset: 'console',
  service: 'mc-connector',
  effect: 'privileged',
  timeoutMs: LONG_CALL_MS,
  approval: 'edit',
  input: z.strictObject({
    command: commandArgument(z.string().trim().min(1).max(32_767)).describe('Such as "give Steve diamond 1"'),
    force: areaForce,
  }),
  output: z.object({
    status: z
      .enum(['succeeded', 'failed', 'no_answer', 'unknown'])
      .describe("`no_answer`: the server said nothing, which proves nothing. `unknown`: the reply is not the game's."),
    exists: z.boolean().nullable().describe('Whether the server has this command; null when the reply does not tell'),
    feedback: wording().describe("The server's reply"),
    undoable: z.boolean(),
    editId: uuid().optional().describe('For undo'),
    notes: z.array(wording()).optional(),
  }),
});

const skillName = z.string().regex(/^[a-z0-9_]{1,32}$/, 'a name is 1 to 32 of a-z, 0-9 and _');
const SKILL_ARGUMENT_TYPES = ['string', 'number', 'boolean', 'string[]', 'number[]'] as const;

export const executeCode = defineTool({
  name: 'execute_code',
  description:
    'Runs TypeScript in a sandbox, for loops, arithmetic and many steps in one call. It is type-checked first. ' +
    'In scope: `await tools.NAME(input)` for the other tools, with the same inputs and results (a failure throws an ' +
    'error with a `code`); `output.put(name, value)` and `console.log(...)` to return things; `await sleep(ms)`; ' +
    '`texts.equals(tag, "Rex")` to test the text behind a tag; and `canvas.set(x, y, z, block)`, `.fill(from, to, block)` ' +
    'and `.shape({...})`, built as one edit at the end. There are no imports, files or network, and ' +
    'nothing is kept between calls. Limits: 45 s, 64 MB, 2,000 tool calls and 64 KB of output.',
  toolset: 'console',
  service: 'agent-orchestrator',
  effect: 'privileged',
  // A script's calls are judged one by one.
  approval: 'harmless',
  input: z
    .strictObject({
      code: z.string().min(1).max(100_000).optional().describe('Statements. `await` works at the top level.'),
      skill: skillName.optional().describe('In place of code: a saved script. `recall` with kind "skill" lists them.'),
      args: z.record(z.string(), z.unknown()).optional().describe('What the script reads as `args`'),
      saveAs: z
        .strictObject({
          name: skillName,
          description: storedText(z.string().trim().min(1).max(500)),
          parameters: z
            .record(z.string().regex(/^[a-zA-Z]\w{0,31}$/), z.enum(SKILL_ARGUMENT_TYPES))
            .refine((parameters) => Object.keys(parameters).length <= 20, 'a skill has at most 20 parameters')
            .default({})
            .describe('The type of each field of `args`'),
          replace: z.boolean().default(false).describe('Overwrites a different skill of that name'),
        })
        .optional()
        .describe('If the code runs without an error, saves it as a skill'),
    })
    .refine(({ code, skill }) => (code === undefined) !== (skill === undefined), 'give either code or skill')
    .refine(({ skill, saveAs }) => !skill || !saveAs, 'saveAs goes with code, not with skill'),
  output: z.object({
    values: callersOwn().describe('What `output.put` was given, by name. A returned value is under "return".'),
    logs: z.array(wording()).describe('The lines of `console.log`'),
    savedAs: wording().optional().describe("The skill's name, if it was saved"),
    replacedSkill: z.boolean().optional().describe('True if it took the place of a different one'),
    toolCalls: z.number(),
    changeCount: z.number().describe('Calls that changed something, or may have'),
    changes: z
      .array(
        z.object({
          tool: wording(),
          input: wording(),
          outcome: z.enum(['done', 'unknown']),
          undoable: z.boolean(),
          editId: uuid().optional(),
        }),
      )
      .describe('The first 100 of those. The audit log has all.'),
    failures: z
      .array(z.object({ tool: wording(), input: wording(), message: wording() }))
      .describe('The first 10 calls that failed, whether or not the code noticed'),
  }),
});

export const giveMemory = defineTool({
  name: 'give_memory',
  description: 'Gives a player an exact copy of an item that was saved with memorise.',
  toolset: 'console',
  service: 'agent-orchestrator',
  effect: 'privileged',
  input: z.strictObject({ name: memoryName, player: playerArgument() }),
  output: z.object({
    item: shownItem,
    pickedUp: z.boolean().describe('False when it lies at their feet, as when their inventory is full'),
    undoable: z.literal(false).default(false),
  }),
});
