import type { Ballot, RoundView, VoteView } from '@lodewright/contracts';
import { isDenied, type Round, type Rules, type VoteState } from './state.ts';

const iso = (time: number): string => new Date(time).toISOString();

export function ballotOf(round: Round): Ballot {
  const entries = round.entries.flatMap(({ number, player, text }) =>
    number === null ? [] : { number, player: player.name, text, denied: isDenied(round, player) },
  );
  return { round: round.id, entries };
}

export function roundView(round: Round): RoundView {
  return {
    id: round.id,
    number: round.number,
    startedAt: iso(round.startedAt),
    endsAt: round.phase === 'running' ? null : iso(round.endsAt),
    finishedAt: null,
    submitters: round.submitters.map((player) => ({ ...player, denied: isDenied(round, player) })),
    entries: round.entries.map(({ number, player, text, votes }) => ({
      number,
      player,
      text,
      denied: isDenied(round, player),
      votes,
    })),
    winner: round.winner,
    runId: round.winner && round.id,
    runStatus: null,
    outcome: null,
  };
}

/** Null while the vote is off. */
export function nextRoundAt({ beatAt, followUpAt }: VoteState, rules: Rules): number | null {
  if (!rules.enabled || beatAt === null) return null;
  return Math.min(beatAt + rules['interval-seconds'] * 1000, followUpAt ?? Infinity);
}

export function voteView(state: VoteState, rules: Rules): VoteView {
  const { round, lastRound } = state;
  const next = round ? null : nextRoundAt(state, rules);
  return {
    enabled: rules.enabled,
    phase: round?.phase === 'count' ? 'vote' : (round?.phase ?? 'idle'),
    nextRoundAt: next === null ? null : iso(next),
    round: round && roundView(round),
    lastRound,
  };
}
