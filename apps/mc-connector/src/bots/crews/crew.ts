import { type Counts, distance } from '@lodewright/body';
import { Failure, type FailureData } from '@lodewright/contracts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Look, Member } from './member.ts';
import { sumOf, type Transfer, transfersFor } from './sharing.ts';

/** A bot that is farther from the first is no help. */
const MAX_APART = 512;
/** How long the crew waits for a bot that it cannot do without, as for one that has left for the night. */
const AWAY_MS = 90_000;
/** One that was kicked is back within this, with what it carried. */
const REJOIN_MS = 20_000;
/** A thrown item can be picked up after 2 s. */
const PICK_UP_MS = 6_000;
const HAND_OVER_ROUNDS = 3;

/** Errors that say nothing of the work, only of the bot that was on it. */
export const isLoss = (error: FailureData | undefined): boolean =>
  ['died', 'bot_left', 'unavailable', 'cancelled', 'interrupted', 'low_health'].includes(error?.code ?? '');

export interface Hand extends Look {
  member: Member;
}

/** The bots of one job. The first stands for it: its job is the crew's, and stopping that stops them all. */
export class Crew {
  constructor(readonly members: [Member, ...Member[]]) {}

  get first(): Member {
    return this.members[0];
  }

  /** Those that can work now, in their order. With `needsFirst` it waits for that one, and else for any. */
  async muster(needsFirst: boolean, wanted?: Parameters<Member['look']>[0]): Promise<[Hand, ...Hand[]]> {
    for (const end = Date.now() + AWAY_MS; Date.now() < end; await sleep(250)) {
      const { stoppedFor } = this.first.work;
      if (stoppedFor) throw new Failure(stoppedFor.code, stoppedFor.message);
      const looks = this.members
        .filter(({ hasEnded, work }) => !hasEnded && !work.stoppedFor)
        .map(async (member) => {
          const look = await member.look(wanted);
          return look ? [{ ...look, member }] : [];
        });
      const [lead, ...others] = (await Promise.all(looks)).flat();
      if (!lead || (needsFirst && lead.member !== this.first)) continue;
      if (this.members.some((member) => !member.hasEnded && Date.now() - (member.awaySince ?? 0) < REJOIN_MS)) continue;
      const isNear = ({ place }: Hand): boolean =>
        place.dimension === lead.place.dimension && distance(place, lead.place) <= MAX_APART;
      for (const { member } of others.filter((hand) => !isNear(hand)))
        this.first.notes.add(
          `${member.name} was over ${MAX_APART} blocks away, or in another dimension, and was left out.`,
        );
      return [lead, ...others.filter(isNear)];
    }
    throw new Failure(
      'bot_left',
      `${this.first.name} has been out of the game for ${AWAY_MS / 1000} s. Start the job anew.`,
    );
  }

  /** Passes items until each of these bots has its needs, as far as the others can spare them. */
  async distribute(needs: Map<Member, Counts>): Promise<void> {
    for (let round = 0; round < HAND_OVER_ROUNDS; round++) {
      // A throw can miss, or be caught by a third, so each round starts from what they really have.
      const hands = await this.muster(false);
      const transfers = transfersFor(
        hands.map(({ have }) => have),
        hands.map(({ member }) => needs.get(member) ?? {}),
      );
      if (transfers.length === 0) return;
      for (const to of new Set(transfers.map((transfer) => transfer.to)))
        await this.pass(
          hands,
          to,
          transfers.filter((transfer) => transfer.to === to),
        );
    }
  }

  private async pass(hands: Hand[], to: number, transfers: Transfer[]): Promise<void> {
    const receiver = hands[to]?.member;
    const [look, uuid] = [await receiver?.look(), receiver?.uuid];
    if (!receiver || !look || !uuid) return;
    const coming = sumOf(transfers.map(({ items }) => items));
    const totalsOf = (have: Counts): Counts =>
      Object.fromEntries(Object.entries(coming).map(([item, count]) => [item, count + (have[item] ?? 0)]));
    const taking = receiver.run({ kind: 'take_over', input: { totals: totalsOf(look.have) } });
    const givers = transfers.flatMap(({ from, items }) => (hands[from] ? [{ member: hands[from].member, items }] : []));
    const outcomes = await Promise.all(
      givers.map(({ member, items }) => member.run({ kind: 'hand_over', input: { to: uuid, items } })),
    );
    outcomes.forEach(({ error }, index) => {
      if (error && !isLoss(error))
        this.first.notes.add(`${givers[index]?.member.name} could not hand its items over. ${error.message}`);
    });
    const timer = setTimeout(() => receiver.interrupt(), PICK_UP_MS);
    const { error } = await taking.finally(() => clearTimeout(timer));
    if (!error) return;
    // Nothing is left lying: what the receiver did not take, a giver takes back.
    for (const { member } of givers) {
      const have = (await member.look())?.have ?? {};
      await member.run({ kind: 'take_over', input: { totals: totalsOf(have), seconds: 3 } });
    }
  }
}
