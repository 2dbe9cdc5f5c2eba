export interface Presence {
  kind: string;
  at: number;
  name: string | null;
  /** Of a start: when the last event before it was, and so about when a crash ended every session. */
  lastBefore: number | null;
}

/** Each player's seconds in the game from `since` to `now`, by joins, leaves, starts and stops in order. */
export function playTimes(events: Presence[], since: number, now: number, online: string[]): Map<string, number> {
  const [seconds, joined] = [new Map<string, number>(), new Map<string, number>()];
  const leave = (name: string, at: number): void => {
    const length = at - Math.max(joined.get(name) ?? at, since);
    if (length > 0) seconds.set(name, (seconds.get(name) ?? 0) + length / 1000);
    joined.delete(name);
  };
  for (const { kind, at, name, lastBefore } of events) {
    if (name === null)
      for (const each of joined.keys()) leave(each, kind === 'server_started' ? (lastBefore ?? 0) : at);
    // A session whose end was missed has no known length.
    else if (kind === 'player_joined') joined.set(name, at);
    else leave(name, at);
  }
  for (const name of online) leave(name, now);
  return seconds;
}
