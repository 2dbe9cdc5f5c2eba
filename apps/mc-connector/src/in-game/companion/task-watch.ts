import { type InputOf, runProgress } from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { BotRegistry } from '../../bots/registry/bot-registry.ts';

/** News of a run's end can be missed. Each of its steps starts this time anew. */
const FORGET_MS = 10 * 60_000;

/** Which bots are on a task of the companion's. Between its jobs, a task does not hold the body. */
@Injectable()
export class TaskWatch {
  private readonly running = new LRUCache<string, { bot?: string }>({ max: 100, ttl: FORGET_MS });

  constructor(private readonly bots: BotRegistry) {}

  isOnTask(bot: Bot): boolean {
    return [...this.running.values()].some((run) => run.bot === this.bots.addressOf(bot));
  }

  @Handles(runProgress)
  follow({ id, mode, status, step, bot }: InputOf<typeof runProgress>): void {
    if (mode !== 'game-brain') return;
    if (status !== 'running') this.running.delete(id);
    else if (step) this.running.get(id, { updateAgeOnGet: true });
    else this.running.set(id, { bot });
  }
}
