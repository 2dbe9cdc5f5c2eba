import type { Bot } from 'mineflayer';

const TICK_MS = 50;
/** The server tells the time this often, in its own ticks. */
const REPORT_TICKS = 20;
const MAX_SLOWDOWN = 10;

/** How far the server is from its 20 ticks a second. Digs, drops, furnaces and cooldowns all go by its ticks. */
export class ServerPace {
  private last?: { age: number; at: number };
  private average = 1;

  constructor(bot: Bot) {
    bot.on('time', () => {
      const now = { age: bot.time.age, at: performance.now() };
      const ticks = now.age - (this.last?.age ?? now.age);
      // The time is also sent when somebody sets it.
      if (this.last && ticks < REPORT_TICKS) return;
      if (this.last) this.average = (this.average + (now.at - this.last.at) / (ticks * TICK_MS)) / 2;
      this.last = now;
    });
  }

  /** 1 on a server that keeps up, and 2 on one at half speed. A report that is overdue counts already. */
  get slowdown(): number {
    const overdue = this.last ? (performance.now() - this.last.at) / (REPORT_TICKS * TICK_MS) : 1;
    return Math.min(MAX_SLOWDOWN, Math.max(1, this.average, overdue));
  }
}
