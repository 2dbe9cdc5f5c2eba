import type { Settings } from '@lodewright/config';
import type { Ballot, InputOf, Player, promptWon, RoundView } from '@lodewright/contracts';
import { NEW_ROTATION, type Rotation } from '../rotation/rotation.ts';
import type { Random } from '../rotation/shuffle.ts';

export type Rules = Settings['prompt-vote'];

export interface Entry {
  player: Player;
  text: string;
  /** When its command was heard, by which one that is delivered late or twice is known. */
  heardAt: number;
  number: number | null;
  votes: number | null;
}

/** Times are in milliseconds since 1970. */
export interface Round {
  /** Also the id of the winner's run. */
  id: string;
  number: number;
  /** The settings when it began, so that a reload applies from the next round. */
  rules: Rules;
  /** `count` is the moment between the last vote and the result. */
  phase: 'submit' | 'vote' | 'count' | 'running';
  startedAt: number;
  phaseStartedAt: number;
  endsAt: number;
  submitters: Player[];
  /** UUIDs. */
  denied: string[];
  entries: Entry[];
  /** The UUIDs of those online who have been shown the ballot. */
  shownTo: string[];
  /** By UUID: when that player's last typed vote was heard. */
  typedAt: Record<string, number>;
  /** What the round depends on and cannot reach. */
  silence: { of: Silent; since: number } | null;
  winner: Player | null;
}

export type Silent = 'game' | 'connector' | 'run';

/** All that is kept for one server. */
export interface VoteState {
  /** When the interval last came round. Null while the vote is off. */
  beatAt: number | null;
  /** When a round follows the last winning prompt. */
  followUpAt: number | null;
  rotation: Rotation;
  round: Round | null;
  lastRound: RoundView | null;
}

export const NEW_STATE: VoteState = {
  beatAt: null,
  followUpAt: null,
  rotation: NEW_ROTATION,
  round: null,
  lastRound: null,
};

/** What a step is given of the world. */
export interface StepContext {
  now: number;
  random: Random;
  newId: () => string;
  /** The settings now in force. */
  rules: Rules;
}

export type Effect =
  | { type: 'say'; message: string; player?: string }
  | { type: 'tell-operators'; message: string }
  | { type: 'confirm'; player: Player; text: string; command?: 'vote' }
  | { type: 'open-ballot'; round: string }
  | { type: 'show-ballot'; ballot: Ballot; player?: string }
  | { type: 'cast'; round: string; player: string; number: number }
  | { type: 'close-ballot' }
  | { type: 'remove-bar' }
  | { type: 'run'; request: InputOf<typeof promptWon> };

export interface Step {
  state: VoteState;
  effects: Effect[];
}

export const stay = (state: VoteState, ...effects: Effect[]): Step => ({ state, effects });

export const amend = (state: VoteState, round: Round, changes: Partial<Round>, ...effects: Effect[]): Step => ({
  state: { ...state, round: { ...round, ...changes } },
  effects,
});

export const say = (message: string, to?: Player): Effect => ({ type: 'say', message, player: to?.name });

export const isDenied = (round: Round, { uuid }: Player): boolean => round.denied.includes(uuid);

export const standingEntries = (round: Round): Entry[] =>
  round.entries.filter(({ player }) => !isDenied(round, player));
