import type { Player } from '@lodewright/contracts';
import { statisticKey, type Statistics } from '@lodewright/world';

const MAX_SUSPECTS = 10;
const MAX_KINDS_TOLD = 3;
const OPENINGS = ['open_chest', 'open_barrel', 'open_shulker_box', 'trigger_trapped_chest'];
/** What breaks blocks with nobody mining them. */
const DESTRUCTIVE = ['tnt', 'flint_and_steel', 'fire_charge', 'lava_bucket', 'end_crystal'];

/** Each by the id as it may be shown. */
export interface Damage {
  broken: Map<string, number>;
  placed: Map<string, number>;
  taken: Map<string, number>;
}

/** What is known of one player since the snapshot. */
export interface Trail {
  player: Player;
  visit?: { first: string; last: string; seconds: number };
  loggedOutThere?: boolean;
  /** How much each statistic has risen. */
  risen: Statistics;
  /** What their inventory and ender chest have more of. */
  gained: Map<string, number>;
}

interface Clue {
  text: string;
  /** Up to 1, for a clue that accounts for all of one kind of damage. */
  weight: number;
}

const short = (id: string): string => id.replace(/^minecraft:/, '');
const total = (counts: Iterable<number>): number => [...counts].reduce((a, b) => a + b, 0);

/** The item that places a block, where its name is another. */
const itemOf = (block: string): string => block.replace(/:(water|lava)$/, ':$1_bucket').replace(/(?<=[:_])wall_/, '');

function matching(
  damage: Map<string, number>,
  amountOf: (id: string) => number | undefined,
  tell: (list: string) => string,
  ofDamage: string,
): Clue[] {
  const matches = [...damage].flatMap(([id, count]) =>
    amountOf(id) ? [{ id, count, amount: amountOf(id) ?? 0 }] : [],
  );
  if (matches.length === 0) return [];
  const told = matches
    .slice(0, MAX_KINDS_TOLD)
    .map(({ id, count, amount }) => `${amount} ${short(id)} (${count} ${ofDamage})`);
  const weight = total(matches.map(({ count, amount }) => Math.min(count, amount))) / total(damage.values());
  return [{ text: tell(told.join(', ')), weight }];
}

function cluesOf({ risen, gained }: Trail, { broken, placed, taken }: Damage): Clue[] {
  const rise = (group: string, name: string): number => risen.get(statisticKey(group, name)) ?? 0;
  const opened = taken.size > 0 ? total(OPENINGS.map((name) => rise('custom', name))) : 0;
  const used = broken.size > 0 ? DESTRUCTIVE.filter((item) => rise('used', item) > 0) : [];
  return [
    ...matching(
      broken,
      (id) => rise('mined', id),
      (list) => `Mined ${list}.`,
      'broken here',
    ),
    ...matching(
      placed,
      (id) => rise('used', itemOf(id)),
      (list) => `Placed ${list}.`,
      'placed here',
    ),
    ...matching(
      taken,
      (id) => gained.get(id),
      (list) => `Has gained ${list}.`,
      'taken here',
    ),
    ...(opened > 0 ? [{ text: `Opened a container ${opened} ${opened === 1 ? 'time' : 'times'}.`, weight: 0.05 }] : []),
    ...(used.length > 0 ? [{ text: `Used ${used.join(', ')}.`, weight: 0.3 }] : []),
  ];
}

function presenceOf({ visit, loggedOutThere }: Trail): string | undefined {
  if (!visit) return loggedOutThere ? 'Logged out there.' : undefined;
  const minutes = Math.round(visit.seconds / 60);
  const length = minutes > 1 ? `for ${minutes} minutes` : 'briefly';
  return `Was seen there or close by ${length}, between ${visit.first.slice(0, 19)}Z and ${visit.last.slice(0, 19)}Z.`;
}

/**
 * The likeliest first: those who were there and whose statistics fit. Statistics count the whole world, so those who
 * were not seen there are named only when nobody who was has any that fit well.
 */
export function suspectsAmong(trails: Trail[], damage: Damage): { player: string; why: string }[] {
  const all = trails.map((trail) => {
    const clues = cluesOf(trail, damage);
    return { trail, clues, presence: presenceOf(trail), fit: total(clues.map(({ weight }) => weight)) };
  });
  const isExplained = all.some(({ presence, fit }) => presence && fit >= 0.5);
  const scoreOf = ({ presence, fit }: (typeof all)[number]): number => (presence ? 0.4 + 2 * fit : fit);
  return all
    .filter(({ presence, fit }) => presence !== undefined || (!isExplained && fit >= 0.25))
    .sort((a, b) => scoreOf(b) - scoreOf(a))
    .slice(0, MAX_SUSPECTS)
    .map(({ trail, clues, presence }) => ({
      player: trail.player.name,
      why: [
        presence ?? 'Was not seen there.',
        ...(clues.length > 0
          ? ['Since the snapshot, anywhere in the world:', ...clues.map(({ text }) => text)]
          : [
              'No statistic of theirs fits, but blocks broken in creative mode or with the wrong tool are not counted.',
            ]),
      ].join(' '),
    }));
}
