import { z } from 'zod';
import { GAME_EVENT_KINDS } from './game-events.ts';
import type { Area } from './map.ts';
import { defineEvent, defineRequest, nothing } from './messages.ts';
import { plainWording } from './outside-text.ts';
import { playerSchema } from './principal.ts';

const service = 'mc-connector';

export const RULE_LIMITS = {
  rules: 500,
  rulesOfWinner: 3,
  triggers: 16,
  objectives: 50,
  codeLength: 20_000,
  stateBytes: 524_288,
  seconds: 10,
  toolCalls: 200,
  firingsPerMinute: 300,
  firingsPerPlayerMinute: 120,
  firingsPerServerMinute: 1_200,
  toolCallsPerSecond: 100,
  asksPerHour: 30,
  failuresInARow: 5,
  /** How many firings may set each other off, one after another. */
  chain: 10,
  staleSeconds: 30,
  versions: 20,
  firings: 50,
};

const point = z.object({ x: z.number(), y: z.number(), z: z.number() });
const place = point.extend({ dimension: z.string() });

/** `from` is its lowest block, and `to` its highest. */
const boxSchema = z.object({ from: point, to: point, dimension: z.string() });
export type RuleBox = z.infer<typeof boxSchema>;

/** A remembered area. It is followed when it moves, but not when somebody else takes its name. */
const areaSchema = z.object({ area: z.string(), owner: z.string() });
const region = z.union([boxSchema, areaSchema]);
export type RuleRegion = z.infer<typeof region>;

/** Undefined for an area that has been forgotten. */
export function boxOfRegion(given: RuleRegion, areas: Area[]): RuleBox | undefined {
  if (!('area' in given)) return given;
  const found = areas.find(
    ({ name, owner, trust }) =>
      plainWording(name) === plainWording(given.area) && (owner.id === given.owner || trust === 'operator'),
  );
  return found && { from: found.min, to: found.max, dimension: plainWording(found.dimension) };
}

/** A trigger as it is stored. */
const triggerSchema = z.union([
  z.object({ event: z.enum(GAME_EVENT_KINDS), unproved: z.boolean().optional() }),
  z.object({ enters: region }),
  z.object({ leaves: region }),
  z.object({ score: z.string() }),
  z.object({ command: z.string(), help: z.string().optional(), unproved: z.boolean().optional() }),
  z.object({ every: z.string() }),
  z.object({ cron: z.string() }),
]);
export type RuleTrigger = z.infer<typeof triggerSchema>;

/** The game's own criteria, which need no objective. Statistics are criteria too, and have a colon. */
const CRITERIA = /^(?:deathCount|playerKillCount|totalKillCount|health|food|air|armor|xp|level)$|:/;
export const isCriterion = (score: string): boolean => CRITERIA.test(score);

const timeZone = z.string().describe('A name such as Europe/Oslo, or an offset such as +02:00');

const watchedRule = z.object({
  id: z.uuid(),
  enabled: z.boolean(),
  on: z.array(triggerSchema),
  notice: z
    .object({ id: z.string(), text: z.string(), uuid: z.string().optional() })
    .optional()
    .describe('Why it was switched off: for the player of that UUID, or else for operators'),
});
export type WatchedRule = z.infer<typeof watchedRule>;

/** All of a server's rules. The connector watches for their triggers, and removes what those that are gone have left. */
export const watchForRules = defineRequest({
  service,
  name: 'watch-for-rules',
  effect: 'write',
  input: z.object({ rules: z.array(watchedRule), readAt: z.number().describe("By the database's clock") }),
  output: z.object({ timeZone: timeZone.optional().describe('If a rule has a cron line') }),
});

/** Fails, with the fix, if the game has no such objective or statistic, or a word is one of our own commands. */
export const checkTriggers = defineRequest({
  service,
  name: 'check-triggers',
  effect: 'read',
  input: z.object({ on: z.array(triggerSchema) }),
  output: z.object({ timeZone }),
});

/** Answered with no command. */
export const checkBeforeFiring = defineRequest({
  service,
  name: 'check-before-firing',
  effect: 'read',
  timeoutMs: 5_000,
  input: z.object({ author: playerSchema.optional() }),
  output: z.object({ isGameUp: z.boolean(), isOperator: z.boolean() }),
});

/** The names of the rules whose firings led to an event, the first first. */
const chain = z.array(z.string()).max(RULE_LIMITS.chain + 1);

/**
 * Sent before and after a rule's command that can set a trigger off, or make an objective or a bar. The connector looks at
 * the game both times, so what has changed between the two is that command's doing.
 */
export const noteRuleCommand = defineRequest({
  service,
  name: 'note-rule-command',
  effect: 'write',
  input: z.object({
    rule: z.uuid(),
    command: z.string(),
    chain,
    succeeded: z.boolean().optional().describe('Absent before the command'),
  }),
  output: nothing,
});

/** What a rule is fired for. Any string in it may have been written by a player. */
const happeningSchema = z.looseObject({
  kind: z.string(),
  at: z.iso.datetime(),
  proved: z.boolean(),
  player: playerSchema.partial({ uuid: true }).optional(),
  position: place.optional(),
});
export type Happening = z.infer<typeof happeningSchema>;

/** One thing that happened, and the rules that it sets off. They are handled one at a time, so that they keep their order. */
export const ruleTriggered = {
  ...defineEvent(
    'rule-triggered',
    z.object({
      id: z.uuid(),
      happening: happeningSchema,
      chain,
      rules: z.array(z.object({ id: z.uuid(), trigger: z.number(), isUnproved: z.boolean().optional() })),
    }),
  ),
  isOrdered: true,
};
