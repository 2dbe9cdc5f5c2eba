import type { Body } from '../body/body.ts';
import { RANK } from '../timing/task-scheduler.ts';
import { type Reflex, REFLEXES } from './reflex-list.ts';

const EVERY_TICKS = 2;
/** A reflex that failed rests, so that it cannot starve a job: the less urgent, the longer. */
const REST_MS = (rank: number): number =>
  rank === RANK.idle ? 5_000 : rank <= RANK.comfort ? 30_000 : rank <= RANK.fight ? 10_000 : 1_000;
/** The pause between two jobs of one task is not idleness. */
const IDLE_AFTER_TICKS = 100;

/** Reflexes need no model. Each takes the body from whatever ranks lower, which goes on afterwards. */
export function startReflexes(body: Body): void {
  const busyUntil = new Map<Reflex, number>();
  const fire = async (reflex: Reflex): Promise<void> => {
    busyUntil.set(reflex, Infinity);
    let restMs = 0;
    try {
      await body.act(reflex.rank, body.life.signal, async (task) => {
        if (!reflex.isDue(body)) return;
        body.reflex = reflex.doing;
        await reflex.run(body, task).finally(() => (body.reflex = null));
      });
    } catch {
      restMs = REST_MS(reflex.rank);
    }
    busyUntil.set(reflex, performance.now() + restMs);
  };

  let [ticks, lastJobTick] = [0, 0];
  body.bot.on('physicsTick', () => {
    if (++ticks % EVERY_TICKS !== 0 || body.bot.health <= 0) return;
    const { rank } = body.scheduler;
    if (rank < 0) body.rest();
    if (rank === RANK.job) lastJobTick = ticks;
    const isMortal = ['survival', 'adventure'].includes(body.bot.game.gameMode);
    const outranked = ticks - lastJobTick < IDLE_AFTER_TICKS ? Math.max(rank, RANK.idle) : rank;
    const due = REFLEXES.find(
      (reflex) =>
        (isMortal || reflex.inAnyGameMode) &&
        reflex.rank > outranked &&
        (busyUntil.get(reflex) ?? 0) < performance.now() &&
        reflex.isDue(body),
    );
    if (due) void fire(due);
  });
}
