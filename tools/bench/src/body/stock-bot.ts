import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Orders } from './stock-bot.entry.ts';
import type { World } from './worlds.ts';

export const STOCK = 'Stock';

/** The yardstick: mineflayer and mineflayer-pathfinder as they come. It takes one order at a time. */
export class StockBot {
  private constructor(private readonly child: ChildProcess) {}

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
    const [{ answer }] = (await once(this.child, 'message')) as [{ answer: Awaited<ReturnType<Orders[Name]>> }];
    return answer;
  }

  leave(): void {
    this.child.kill();
  }
}
