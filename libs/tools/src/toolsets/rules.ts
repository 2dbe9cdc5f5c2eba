import { RULE_LIMITS } from '@lodewright/contracts';
import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { madeUpEvent, ruleName, triggersArgument } from '../rule-fields.ts';
import { callersOwn, commandArgument, knownId, wording } from '../text-kinds.ts';

const rules = { toolset: 'rules', service: 'agent-orchestrator' } as const;

const code = z.string().min(1).max(RULE_LIMITS.codeLength).describe('Statements, as for execute_code');
const description = commandArgument(z.string().trim().min(1).max(200))
  .optional()
  .describe('What it does, in a sentence for people');

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const author = z.object({ name: wording(), role: wording() });

const rule = z.object({
  name: wording(),
  enabled: z.boolean(),
  summary: wording().describe('What happens and when, in plain words'),
  stoppedBecause: wording().optional().describe('Why it was switched off, unless by hand'),
  author,
  version: z.number(),
  boxes: z.array(z.object({ from: point, to: point, dimension: knownId() })),
  fired: z.number(),
  failed: z.number(),
  skipped: z
    .object({ stale: z.number(), rate: z.number(), unproved: z.number() })
    .describe(
      'Events and ticks that did not fire it: too old or while the game was down, too many, or only in the log',
    ),
  lastFiredAt: wording().nullable(),
  nextTickAt: wording().nullable(),
});

const saved = rule.partial().extend({
  name: wording(),
  status: z.enum(['saved', 'removed', 'tried']),
  trial: z
    .object({
      event: callersOwn(),
      calls: z.array(z.object({ tool: wording(), input: callersOwn() })).describe('The changes that it would make'),
      state: callersOwn(),
      logs: z.array(wording()),
      error: wording().optional(),
    })
    .optional(),
});

export const ruleAdd = defineTool({
  ...rules,
  name: 'rule_add',
  description:
    'Saves a standing rule: code that runs whenever a trigger fires, with no model, and lasts through restarts. Use it ' +
    'for every "whenever", "every day" and new !command. The code is as execute_code\'s, and is type-checked. It has ' +
    "`state`, a JSON object that lasts and is saved only if the firing ends well, and `event`: `kind` (the game event's, or " +
    'enters, leaves, score, command, button, every, cron), `at` (ISO time), `trigger` (its place in `on`), and where a ' +
    'player is concerned `player` (the name), `uuid` and `position` {x, y, z, dimension}. A score has `value` and ' +
    '`previous`; a command `text` and `args`, which are tags, and `numbers`; chat `text`; a death `cause` and `message`. ' +
    'Rules have five more tools, with MiniMessage text: show_title {player?, title?, subtitle?, actionBar?}; show_bar ' +
    '{title, progress: 0 to 1, player?, color?, key?} or {hide: true}; show_sidebar {title, lines: string[]}; offer_buttons ' +
    '{player, message, buttons: string[]}, whose click fires this rule with kind "button" and `button`; ask_agent {prompt, ' +
    `player?}, which costs tokens. A firing has ${RULE_LIMITS.seconds} s and ${RULE_LIMITS.toolCalls} calls, and never waits for an approval. ` +
    'Standing on top of a box counts as inside. Try a rule with `tryOn` before you save it.',
  effect: 'privileged',
  approval: ({ tryOn }) => (tryOn ? 'harmless' : 'rule'),
  timeoutMs: 50_000,
  input: z.strictObject({ name: ruleName, on: triggersArgument, code, description, tryOn: madeUpEvent.optional() }),
  output: saved,
});

export const ruleUpdate = defineTool({
  ...rules,
  name: 'rule_update',
  description:
    'Switches a rule on or off, changes it, tries it, or removes it with its objectives and bars. Its state is kept. ' +
    'New code makes you its author.',
  effect: 'privileged',
  approval: ({ tryOn, enabled, on, code, remove, clearState }) =>
    tryOn || (enabled === false && !(on ?? code ?? remove ?? clearState)) ? 'harmless' : 'rule',
  isConfidential: ({ trial }) => trial !== undefined,
  timeoutMs: 50_000,
  input: z.strictObject({
    name: ruleName,
    enabled: z.boolean().optional(),
    on: triggersArgument.optional(),
    code: code.optional(),
    description,
    clearState: z.boolean().optional(),
    remove: z.boolean().optional(),
    tryOn: madeUpEvent.optional(),
  }),
  output: saved,
});

export const ruleList = defineTool({
  ...rules,
  name: 'rule_list',
  description:
    "Lists the standing rules. With a name, it adds that rule's triggers, code, state, versions, and last firings with their errors.",
  effect: 'read',
  isConfidential: () => true,
  input: z.strictObject({
    name: ruleName.optional(),
    version: z
      .number()
      .int()
      .min(1)
      .max(1_000_000)
      .optional()
      .describe('Shows the triggers and code of an earlier one'),
  }),
  output: z.object({
    rules: z.array(
      rule.extend({
        on: callersOwn().optional(),
        code: wording().optional(),
        state: callersOwn().optional().describe('Left out if it is over 32 KB'),
        stateBytes: z.number().optional(),
        versions: z.array(z.object({ version: z.number(), at: wording(), author })).optional(),
        firings: z
          .array(
            z.object({
              at: wording(),
              version: z.number(),
              status: z.enum(['queued', 'running', 'done', 'failed', 'interrupted']),
              event: callersOwn(),
              toolCalls: z.number(),
              logs: z.array(wording()),
              error: wording().optional(),
            }),
          )
          .optional()
          .describe('The newest first: the last 10, and the failures among the last 50'),
      }),
    ),
  }),
});
