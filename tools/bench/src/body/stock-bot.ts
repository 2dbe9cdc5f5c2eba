import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Orders } from './stock-bot.entry.ts';
import type { World } from './worlds.ts';

export const STOCK = 'Stock';

/** The yardstick: mineflayer and mineflayer-pathfinder as they come. It takes one order at a time. */
export class StockBot {
  private readonly ended: Promise<unknown[]>;

  private constructor(private readonly child: ChildProcess) {
    this.ended = once(child, 'disconnect');
  }

  static async join({ game }: World): Promise<StockBot> {
    const child = fork(join(import.meta.dirname, 'stock-bot.js'), [String(game.port), STOCK], { env: {} });
    await once(child, 'message');
    return new StockBot(child);
  }

  async ask<Name extends keyof Orders>(
    name: Name,
    input: Parameters<Orders[Name]>[0],
  ): Promise<Awaited<ReturnType<Orders[Name]>>> {
    this.child.send({ name, input });
    const [reply] = (await Promise.race([once(this.child, 'message'), this.ended])) as [
      { answer: Awaited<ReturnType<Orders[Name]>> }?,
    ];
    if (!reply) throw new Error('The stock bot has gone');
    return reply.answer;
  }

  get isRunning(): boolean {
    return this.child.connected;
  }

  leave(): void {
    this.child.kill();
  }
}
