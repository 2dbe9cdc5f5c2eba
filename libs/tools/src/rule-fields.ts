import { GAME_EVENT_KINDS, RULE_LIMITS } from '@lodewright/contracts';
import { z } from 'zod';
import { dimensionArgument, memoryName, positionFields } from './fields.ts';
import { RULE_EVENT_KINDS } from './rule-events.ts';
import { commandArgument, storedText } from './text-kinds.ts';

export const RULE_NAME = /^[\p{L}\p{N}][\p{L}\p{N}_ '!-]{0,47}$/u;

export const ruleName = storedText(
  z
    .string()
    .trim()
    .refine(
      (name) => RULE_NAME.test(name) || /^<text\d{1,9}>$/.test(name),
      'a name is 1 to 48 letters, digits, spaces, _ and -, such as "welcome_kit"',
    ),
);

const corner = z.strictObject(positionFields);
const region = z.union([z.strictObject({ from: corner, to: corner, dimension: dimensionArgument }), memoryName]);
const unproved = z.boolean().optional().describe('Also fire when only the log says so. A line there can be forged.');

const TRIGGERS = {
  event: z.strictObject({ event: z.enum(GAME_EVENT_KINDS), unproved }),
  enters: z.strictObject({ enters: region.describe("A box, or a remembered area's name") }),
  leaves: z.strictObject({ leaves: region }),
  score: z.strictObject({
    score: z
      .string()
      .regex(/^[\w.+-]{1,100}(:[\w./-]{1,100})?$/, 'expected an objective, or a statistic such as "mined:stone"')
      .describe('An objective, or a statistic: "mined:diamond_ore", "killed:zombie", "used:bow", "deathCount"'),
  }),
  command: z.strictObject({
    command: z
      .string()
      .regex(/^!?[a-zA-Z][\w-]{0,31}$/, 'a word is a letter and up to 31 more letters, digits, _ and -')
      .describe('Players type !WORD'),
    help: commandArgument(z.string().trim().min(1).max(100)).optional().describe('For !help: "takes you home"'),
    unproved,
  }),
  every: z.strictObject({
    every: z.string().regex(/^[1-9]\d{0,4}[smhd]$/, 'expected an interval such as "30s", "5m", "2h" or "1d"'),
  }),
  cron: z.strictObject({ cron: z.string().trim().max(100).describe("Five fields, in the server's time zone") }),
};

const trigger = z.union(Object.values(TRIGGERS));
export type TriggerInput = z.output<(typeof TRIGGERS)[keyof typeof TRIGGERS]>;

/** A union would only say that nothing fits. This names the mistake in the form that was meant. */
function mistakeIn(given: unknown): string {
  const triggers = Array.isArray(given) ? (given as unknown[]) : [given];
  for (const each of triggers) {
    const form = Object.entries(TRIGGERS).find(([key]) => Object.hasOwn(Object(each) as object, key))?.[1];
    const [issue] = form?.safeParse(each).error?.issues ?? [];
    if (issue?.code === 'invalid_union')
      return 'expected a box {from: {x, y, z}, to: {x, y, z}}, or the name of an area';
    if (issue) return [...issue.path, issue.message].join(': ');
  }
  return `expected {"event": KIND}, {"enters": BOX}, {"leaves": BOX}, {"score": NAME}, {"command": WORD}, {"every": "30s"} or {"cron": LINE}, or a list of 1 to ${RULE_LIMITS.triggers} of them`;
}

export const triggersArgument = z.union([trigger, z.array(trigger).min(1).max(RULE_LIMITS.triggers)], {
  error: ({ input }) => mistakeIn(input),
});

export const madeUpEvent = z
  .strictObject({
    trigger: z.number().int().min(0).default(0).describe('Its place in `on`'),
    kind: z.enum(RULE_EVENT_KINDS).optional().describe('In place of trigger'),
    player: z
      .string()
      .regex(/^\.?\w{1,16}$/)
      .optional(),
    position: z.strictObject({ ...positionFields, dimension: dimensionArgument }).optional(),
    text: z.string().max(256).optional().describe("A line of chat, a command's arguments, or a button's label"),
    value: z.number().int().optional().describe('Of a score'),
  })
  .describe(
    'Saves nothing. Runs the code on this made-up event, with no effect, and lists the calls that it would make.',
  );
