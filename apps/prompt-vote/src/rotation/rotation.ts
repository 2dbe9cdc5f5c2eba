import type { Player } from '@lodewright/contracts';
import { type Random, shuffled } from './shuffle.ts';

/** For each list. A player who is forgotten counts as new. */
const MAX_REMEMBERED = 5_000;

/**
 * The bag is kept as those who are out of it. So a newcomer is in it at once, and leaving and joining again neither
 * gains a turn nor loses one.
 */
export interface Rotation {
  /** UUIDs that were drawn since the bag was last filled. */
  spent: string[];
  /** UUIDs, the most recent first. */
  winners: string[];
}

export const NEW_ROTATION: Rotation = { spent: [], winners: [] };

export function sittingOut({ winners }: Rotation, online: Player[], percent: number): string[] {
  const present = new Set(online.map(({ uuid }) => uuid));
  const count = Math.min(Math.floor((online.length * percent) / 100), online.length - 1);
  return winners.filter((uuid) => present.has(uuid)).slice(0, count);
}

export function pick(
  rotation: Rotation,
  online: Player[],
  { count, cooldownPercent }: { count: number; cooldownPercent: number },
  random: Random,
): { picked: Player[]; rotation: Rotation } {
  const resting = new Set(sittingOut(rotation, online, cooldownPercent));
  const spent = new Set(rotation.spent);
  const eligible = shuffled(
    online.filter(({ uuid }) => !resting.has(uuid)),
    random,
  );
  const fromBag = eligible.filter(({ uuid }) => !spent.has(uuid)).slice(0, count);
  const afterRefill = eligible.filter(({ uuid }) => spent.has(uuid)).slice(0, count - fromBag.length);
  const uuids = (players: Player[]): string[] => players.map(({ uuid }) => uuid);
  const nowSpent = afterRefill.length > 0 ? uuids(afterRefill) : [...spent, ...uuids(fromBag)];
  return { picked: [...fromBag, ...afterRefill], rotation: { ...rotation, spent: nowSpent.slice(-MAX_REMEMBERED) } };
}

export function withWinner(rotation: Rotation, uuid: string): Rotation {
  const winners = [uuid, ...rotation.winners.filter((other) => other !== uuid)];
  return { ...rotation, winners: winners.slice(0, MAX_REMEMBERED) };
}
