import type { GameEventKind } from '@lodewright/contracts';
import { z } from 'zod';
import { accountName, knownId, playerText, uuid, wording } from './text-kinds.ts';

const position = z.object({ x: z.number(), y: z.number(), z: z.number(), dimension: knownId() });
const player = { player: accountName(), uuid: uuid(), position };

const GAME_EVENTS = {
  player_joined: player,
  player_left: { ...player, position: position.optional() },
  player_died: { ...player, cause: wording(), message: playerText() },
  player_chat: { ...player, text: playerText() },
  advancement: { ...player, title: playerText() },
  dimension_changed: { ...player, from: knownId() },
  dusk: {},
  dawn: {},
  server_started: {},
  server_stopped: {},
  lag: { behindMs: z.number() },
} satisfies Record<GameEventKind, z.ZodRawShape>;

const FIELDS = {
  ...GAME_EVENTS,
  enters: player,
  leaves: player,
  score: { ...player, score: wording(), value: z.number(), previous: z.number() },
  command: {
    ...player,
    command: wording(),
    text: playerText(),
    args: z.array(playerText()),
    numbers: z.array(z.number().nullable()),
  },
  button: { ...player, button: wording() },
  every: {},
  cron: {},
};

export type RuleEventKind = keyof typeof FIELDS;
export const RULE_EVENT_KINDS = Object.keys(FIELDS) as [RuleEventKind, ...RuleEventKind[]];

const schemaOf = (kind: RuleEventKind): z.ZodObject =>
  z.object({ kind: z.literal(kind), at: wording(), trigger: z.number(), proved: z.boolean(), ...FIELDS[kind] });

/** What a rule's code reads as `event`, for each kind. As in a tool's result, each string says what it is. */
export const RULE_EVENTS = Object.fromEntries(RULE_EVENT_KINDS.map((kind) => [kind, schemaOf(kind)])) as Record<
  RuleEventKind,
  z.ZodObject
>;
