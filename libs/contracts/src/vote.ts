import { z } from 'zod';
import { defineEvent, defineNews, defineRequest, nothing } from './messages.ts';
import { pageOf, pageQuery } from './pages.ts';
import { playerCommandSchema } from './player-commands.ts';
import { playerSchema, principalSchema } from './principal.ts';
import { runRequestSchema, runStatusSchema } from './runs.ts';

const service = 'prompt-vote';

const outcomeSchema = z.enum(['ran', 'no_entries', 'no_votes', 'winners_left', 'abandoned']);
export type RoundOutcome = z.infer<typeof outcomeSchema>;

const roundSchema = z.object({
  id: z.uuid(),
  number: z.number().describe('Counts from 1 on each server'),
  startedAt: z.iso.datetime(),
  endsAt: z.iso.datetime().nullable().describe('When the time to submit, or to vote, is up'),
  finishedAt: z.iso.datetime().nullable(),
  submitters: z.array(playerSchema.extend({ denied: z.boolean() })),
  entries: z.array(
    z.object({
      number: z.number().nullable().describe('Its place on the ballot, once there is one'),
      player: playerSchema,
      text: z.string().describe('A player wrote this. Empty for a viewer, unless it is on the ballot.'),
      denied: z.boolean(),
      votes: z.number().nullable().describe('Null until they are counted'),
    }),
  ),
  winner: playerSchema.nullable().describe('Whose prompt runs, or ran'),
  runId: z.uuid().nullable(),
  runStatus: runStatusSchema.nullable().describe('How the run ended'),
  outcome: outcomeSchema.nullable().describe('Null until the round is over'),
});
export type RoundView = z.infer<typeof roundSchema>;

const voteSchema = z.object({
  enabled: z.boolean(),
  phase: z.enum(['idle', 'submit', 'vote', 'running']),
  nextRoundAt: z.iso.datetime().nullable().describe('While idle: when a round starts, if enough players are online'),
  round: roundSchema.nullable().describe('The round under way'),
  lastRound: roundSchema.nullable().describe('The newest round that is over'),
});
export type VoteView = z.infer<typeof voteSchema>;

export const getVote = defineRequest({ service, name: 'status', effect: 'read', input: nothing, output: voteSchema });

export const startRound = defineRequest({
  service,
  name: 'start-round',
  effect: 'write',
  timeoutMs: 15_000,
  input: nothing,
  output: voteSchema,
});

export const denialSchema = z.strictObject({
  player: z.string().trim().min(1).max(64).describe("A picked player's name or UUID"),
});

export const denyPrompt = defineRequest({
  service,
  name: 'deny-prompt',
  effect: 'write',
  input: denialSchema,
  output: voteSchema,
});

export const roundQuerySchema = z.strictObject(pageQuery);

/** Rounds that are over, newest first. */
export const listRounds = defineRequest({
  service,
  name: 'list-rounds',
  effect: 'read',
  input: roundQuerySchema,
  output: pageOf(roundSchema),
});

export const voteChanged = defineNews('vote', voteSchema);

/** `prompt TEXT`, from any player. */
export const promptCommand = defineEvent('prompt-command', playerCommandSchema);
/** `vote N`, from any player. */
export const voteCommand = defineEvent('vote-command', playerCommandSchema);
/** `admin denyprompt PLAYER`, from a proven operator. `text` is the player. */
export const denyCommand = defineEvent('deny-command', playerCommandSchema);

/** A winner's prompt that agent-orchestrator has not taken after this long never runs. */
export const WINNER_LIFETIME_MS = 120_000;

/** agent-orchestrator stores one run of this id, even if it must refuse it, so `runFinished` always follows. */
export const promptWon = defineEvent(
  'prompt-won',
  runRequestSchema.extend({
    id: z.uuid(),
    principal: principalSchema.extend({ role: z.literal('vote-winner') }),
    wonAt: z.iso.datetime(),
  }),
);

// What prompt-vote asks of the game. Each of these can be repeated with no harm.
const connector = 'mc-connector';

export const MAX_BALLOT_ENTRIES = 20;

const entryNumber = z.number().int().min(1).max(MAX_BALLOT_ENTRIES);

const ballotSchema = z.object({
  round: z.uuid(),
  entries: z
    .array(z.object({ number: entryNumber, player: z.string(), text: z.string(), denied: z.boolean() }))
    .max(MAX_BALLOT_ENTRIES),
});
export type Ballot = z.infer<typeof ballotSchema>;

const ballotStanding = z.object({ open: z.boolean().describe('False when the game has lost its objective') });

/** Makes the round's objective, and removes those of earlier rounds. */
export const openBallot = defineRequest({
  service: connector,
  name: 'open-ballot',
  effect: 'write',
  input: z.object({ round: z.uuid() }),
  output: nothing,
});

export const showBallot = defineRequest({
  service: connector,
  name: 'show-ballot',
  effect: 'write',
  input: ballotSchema.extend({ player: z.string().optional().describe('Absent, everyone is shown it') }),
  output: nothing,
});

/** Lets everyone click (again), and clears votes for a denied entry or for none, telling those voters why. */
export const tendBallot = defineRequest({
  service: connector,
  name: 'tend-ballot',
  effect: 'write',
  input: ballotSchema,
  output: ballotStanding,
});

/** Puts a typed vote where the clicks are, and tells the player once it is there. */
export const castVote = defineRequest({
  service: connector,
  name: 'cast-vote',
  effect: 'write',
  input: z.object({ round: z.uuid(), player: z.string(), number: entryNumber }),
  output: nothing,
});

/** Counts the votes of the players who are online now, in the order of `entries`. */
export const countBallot = defineRequest({
  service: connector,
  name: 'count-ballot',
  effect: 'write',
  input: ballotSchema,
  output: z.object({ votes: z.array(z.number()), online: z.array(playerSchema) }),
});

/** The votes so far, in the order of `numbers`. It changes nothing, so a player who clicks meanwhile may count twice. */
export const peekAtBallot = defineRequest({
  service: connector,
  name: 'peek-at-ballot',
  effect: 'read',
  input: z.object({ round: z.uuid(), numbers: z.array(entryNumber).max(MAX_BALLOT_ENTRIES) }),
  output: z.object({ votes: z.array(z.number()) }),
});

export const closeBallot = defineRequest({
  service: connector,
  name: 'close-ballot',
  effect: 'write',
  input: nothing,
  output: nothing,
});

/** Asks a player whether they sent this prompt or vote. If they say so, it comes again as a proven command. */
export const confirmPrompt = defineRequest({
  service: connector,
  name: 'confirm-prompt',
  effect: 'write',
  input: playerCommandSchema
    .pick({ player: true, text: true })
    .extend({ command: z.enum(['prompt', 'vote']).default('prompt') }),
  output: nothing,
});

export const tellOperators = defineRequest({
  service: connector,
  name: 'tell-operators',
  effect: 'write',
  input: z.object({ message: z.string().max(4_000).describe('MiniMessage, as for `say`') }),
  output: nothing,
});
