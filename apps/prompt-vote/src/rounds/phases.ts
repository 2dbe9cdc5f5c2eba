import type { Player, RoundOutcome, RunStatus } from '@lodewright/contracts';
import { ENDINGS, howToDeny, roundStarted, won, yourTurn } from './announcements.ts';
import { pick, withWinner } from '../rotation/rotation.ts';
import { shuffled } from '../rotation/shuffle.ts';
import {
  amend,
  type Effect,
  type Entry,
  isDenied,
  type Round,
  say,
  standingEntries,
  stay,
  type Step,
  type StepContext,
  type VoteState,
} from './state.ts';
import { ballotOf, roundView } from './views.ts';

export function begin(state: VoteState, online: Player[], { now, random, newId, rules }: StepContext): Step {
  const draw = { count: rules.submitters, cooldownPercent: rules['winner-cooldown-percent'] };
  const { picked, rotation } = pick(state.rotation, online, draw, random);
  const round: Round = {
    id: newId(),
    number: (state.lastRound?.number ?? 0) + 1,
    rules,
    phase: 'submit',
    startedAt: now,
    phaseStartedAt: now,
    endsAt: now + rules['submit-seconds'] * 1000,
    submitters: picked,
    denied: [],
    entries: [],
    shownTo: [],
    typedAt: {},
    silence: null,
    winner: null,
  };
  const hint: Effect = { type: 'tell-operators', message: howToDeny };
  const turns = picked.map((player) => say(yourTurn(round), player));
  return stay({ ...state, followUpAt: null, rotation, round }, say(roundStarted(round)), hint, ...turns);
}

export function openVote(state: VoteState, round: Round, online: Player[], { now }: StepContext): Step {
  const standing = standingEntries(round);
  if (standing.length === 0) return skip(state, round, 'no_entries', now);
  const entries = round.entries.map((entry) => ({ ...entry, number: standing.indexOf(entry) + 1 || null }));
  const endsAt = now + round.rules['vote-seconds'] * 1000;
  return amend(
    state,
    round,
    { phase: 'vote', phaseStartedAt: now, endsAt, entries, shownTo: online.map(({ uuid }) => uuid) },
    { type: 'open-ballot', round: round.id },
    { type: 'show-ballot', ballot: ballotOf({ ...round, entries }) },
  );
}

/** `votes` is in the ballot's order. */
export function decide(state: VoteState, before: Round, votes: number[], online: Player[], world: StepContext): Step {
  const votesOf = ({ number, player }: Entry): number | null =>
    number === null || isDenied(before, player) ? null : (votes[number - 1] ?? 0);
  const round = { ...before, entries: before.entries.map((entry) => ({ ...entry, votes: votesOf(entry) })) };
  // The sort is stable, so the shuffle is what breaks a tie.
  const ranked = shuffled(round.entries, world.random)
    .filter((entry) => entry.votes)
    .sort((a, b) => (b.votes ?? 0) - (a.votes ?? 0));
  const [winner, second] = ranked.filter(({ player }) => online.some(({ uuid }) => uuid === player.uuid));
  if (!winner) return skip(state, round, ranked.length === 0 ? 'no_votes' : 'winners_left', world.now);

  const { name, uuid } = winner.player;
  const request = {
    id: round.id,
    prompt: winner.text,
    mode: round.rules.type,
    directory: (round.rules.type === 'code' && round.rules.directory) || undefined,
    player: name,
    principal: { role: 'vote-winner' as const, id: `player:${uuid}`, name, toolsets: round.rules.toolsets },
    wonAt: new Date(world.now).toISOString(),
  };
  const left = ranked[0]?.votes === winner.votes ? undefined : ranked[0];
  return amend(
    { ...state, rotation: withWinner(state.rotation, uuid) },
    round,
    { phase: 'running', phaseStartedAt: world.now, winner: winner.player, shownTo: [], typedAt: {}, silence: null },
    ...clearAway(round),
    say(won(winner, { tied: second?.votes === winner.votes, left })),
    { type: 'run', request },
  );
}

/** Ends a round whose prompt did not run, or is not known to have. */
export function skip(state: VoteState, round: Round, outcome: Exclude<RoundOutcome, 'ran'>, now: number): Step {
  return stay(archive(state, round, outcome, null, now), ...clearAway(round), say(ENDINGS[outcome]));
}

export function finish(state: VoteState, round: Round, status: RunStatus, { now, rules }: StepContext): Step {
  const delay = rules['start-after-finish-seconds'];
  return stay({ ...archive(state, round, 'ran', status, now), followUpAt: delay < 0 ? null : now + delay * 1000 });
}

function clearAway({ phase }: Round): Effect[] {
  return phase === 'submit' ? [{ type: 'remove-bar' }] : [{ type: 'close-ballot' }, { type: 'remove-bar' }];
}

function archive(
  state: VoteState,
  round: Round,
  outcome: RoundOutcome,
  runStatus: RunStatus | null,
  now: number,
): VoteState {
  const ending = { endsAt: null, finishedAt: new Date(now).toISOString(), outcome, runStatus };
  return { ...state, round: null, lastRound: { ...roundView(round), ...ending } };
}
