import { Failure, type Player, type RunStatus, WINNER_LIFETIME_MS } from '@lodewright/contracts';
import { begin, decide, finish, openVote, skip } from './phases.ts';
import { deny, submit, type Typed, vote } from './player-moves.ts';
import {
  amend,
  isDenied,
  type Round,
  type Silent,
  stay,
  type Step,
  type StepContext,
  type VoteState,
} from './state.ts';
import { ballotOf, nextRoundAt } from './views.ts';

/** How long a round waits for what it cannot reach. A run's request has expired by then, so it cannot start later. */
export const SILENCE_LIMIT_MS: Record<Silent, number> = {
  game: 5_000,
  connector: 60_000,
  run: WINNER_LIFETIME_MS + 60_000,
};

/** After an outage of ours, a phase has at least this long left, so that commands which waited are still in time. */
export const GRACE_MS = 5_000;

/** A game that answers, but never with a count, must not hold the vote for ever. */
export const COUNT_LIMIT_MS = 60_000;

export type Input =
  /** Time has passed. `online` is null when nobody asked the game, or it did not answer. */
  | { type: 'tick'; online: Player[] | null }
  | { type: 'silence'; of: Silent }
  /** A replica has begun to act for this server. */
  | { type: 'resumed' }
  | { type: 'start'; online: Player[] }
  | ({ type: 'prompt' | 'vote' } & Typed)
  | { type: 'deny'; player: string; by?: Player }
  | { type: 'ballot-lost'; round: string }
  | { type: 'counted'; round: string; votes: number[]; online: Player[] }
  | { type: 'run-status'; id: string; status: RunStatus };

/** The whole of the vote's logic. It changes nothing, and throws a `Failure` for an input that it refuses. */
export function step(state: VoteState, input: Input, world: StepContext): Step {
  const { round } = state;
  switch (input.type) {
    case 'tick':
      return tick(state, input.online, world);
    case 'silence':
      return round ? endure(state, round, input.of, world) : tick(state, null, world);
    case 'resumed':
      return round ? amend(state, resumed(round, world), {}) : stay(state);
    case 'start':
      return start(state, input.online, world);
    case 'prompt':
      return submit(state, input, world);
    case 'vote':
      return vote(state, input, world);
    case 'deny':
      return deny(state, input.player, input.by, world);
    case 'ballot-lost':
      if (round?.id !== input.round || round.phase === 'running') return stay(state);
      return skip(state, round, 'abandoned', world.now);
    case 'counted':
      if (round?.id !== input.round || round.phase !== 'count') return stay(state);
      return decide(state, round, input.votes, input.online, world);
    case 'run-status':
      if (round?.id !== input.id || round.phase !== 'running') return stay(state);
      if (input.status === 'queued' || input.status === 'running') return amend(state, round, { silence: null });
      return finish(keepTime(state, world), round, input.status, world);
  }
}

/** Whether a tick needs to know who is online. */
export function needsPlayers(state: VoteState, { now, rules }: Pick<StepContext, 'now' | 'rules'>): boolean {
  return state.round ? state.round.phase !== 'running' : now >= (nextRoundAt(state, rules) ?? Infinity);
}

function start(state: VoteState, online: Player[], world: StepContext): Step {
  const least = world.rules['min-players'];
  if (state.round) throw new Failure('busy', 'A round or its winning prompt is still running. Wait for it to end.');
  if (!world.rules.enabled)
    throw new Failure('vote_disabled', 'The prompt vote is off. Set prompt-vote.enabled to true, and reload.');
  if (online.length < least) {
    throw new Failure(
      'too_few_players',
      `A round needs ${least} players online, and there are ${online.length}. Wait, or lower prompt-vote.min-players.`,
    );
  }
  return begin(state, online, world);
}

/** Moves the schedule past now. A start that falls while a round cannot begin is dropped, not saved up. */
function keepTime(state: VoteState, { now, rules }: StepContext): VoteState {
  if (!rules.enabled) return { ...state, beatAt: null, followUpAt: null };
  const sinceBeat = (now - (state.beatAt ?? now)) % (rules['interval-seconds'] * 1000);
  const followUpAt = state.followUpAt !== null && state.followUpAt > now ? state.followUpAt : null;
  return { ...state, beatAt: now - sinceBeat, followUpAt };
}

function tick(before: VoteState, online: Player[] | null, world: StepContext): Step {
  const state = keepTime(before, world);
  const { round } = state;
  if (!online) return stay(state);
  if (!round) {
    const starts = needsPlayers(before, world) && online.length >= world.rules['min-players'];
    return starts ? begin(state, online, world) : stay(state);
  }
  if (round.phase === 'running') return stay(state);
  // Back, and empty: it has restarted.
  if (round.silence?.of === 'game' && online.length === 0) return skip(state, round, 'abandoned', world.now);
  return advance(state, round.silence ? resumed(round, world) : round, online, world);
}

function advance(state: VoteState, round: Round, online: Player[], world: StepContext): Step {
  const timeIsUp = world.now >= round.endsAt;
  if (round.phase === 'submit') {
    const isDone = (player: Player): boolean =>
      isDenied(round, player) || round.entries.some((entry) => entry.player.uuid === player.uuid);
    return timeIsUp || round.submitters.every(isDone) ? openVote(state, round, online, world) : amend(state, round, {});
  }
  if (round.phase === 'count' && world.now >= round.endsAt + COUNT_LIMIT_MS)
    return skip(state, round, 'abandoned', world.now);
  // Closed in a step of its own, so that every typed vote that was accepted is cast before the count.
  if (timeIsUp || round.phase === 'count') return amend(state, round, { phase: 'count' });
  const shown = new Set(round.shownTo);
  const ballots = online
    .filter(({ uuid }) => !shown.has(uuid))
    .map(({ name }) => ({ type: 'show-ballot' as const, ballot: ballotOf(round), player: name }));
  return amend(state, round, { shownTo: online.map(({ uuid }) => uuid) }, ...ballots);
}

function resumed(round: Round, { now }: StepContext): Round {
  return { ...round, silence: null, endsAt: Math.max(round.endsAt, now + GRACE_MS) };
}

function endure(state: VoteState, round: Round, of: Silent, world: StepContext): Step {
  if ((of === 'run') !== (round.phase === 'running')) return stay(state);
  const since = round.silence?.of === of ? round.silence.since : world.now;
  if (world.now - since < SILENCE_LIMIT_MS[of]) return amend(state, round, { silence: { of, since } });
  return skip(keepTime(state, world), round, 'abandoned', world.now);
}
