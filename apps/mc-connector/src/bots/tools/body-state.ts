import {
  botState,
  botWatched,
  countChunks,
  describeBody,
  getLastJob,
  getTrail,
  type InputOf,
  type OutputOf,
  outside,
  plainWording,
  WATCH_EVERY_MS,
} from '@lodewright/contracts';
import { Bus, Handles, Tool } from '@lodewright/service';
import { getSelf, isGameDimension, type SelfView, type ToolInput } from '@lodewright/tools';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { WorldMemory } from '../../game/world/world-memory.ts';
import { jobLine } from '../jobs/job-record.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

const PUBLISH_EVERY_MS = 500;
const MAX_ITEMS_NAMED = 8;

export function vitalsLine({ health, food, inventory }: SelfView): string {
  const items = inventory
    .toSorted((a, b) => b.count - a.count)
    .map(({ id, count }) => `${count} ${id.replace('minecraft:', '')}`);
  const more = items.length > MAX_ITEMS_NAMED ? ` and ${items.length - MAX_ITEMS_NAMED} more kinds` : '';
  return `The bot has health ${health} of 20, food ${food} of 20. It carries ${items.slice(0, MAX_ITEMS_NAMED).join(', ') || 'nothing'}${more}.`;
}

/** How the bot is: on request, and as news while anybody listens. */
@Injectable()
export class BodyState implements OnModuleDestroy {
  private watchedUntil = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly bots: BotRegistry,
    private readonly bus: Bus,
    private readonly memory: WorldMemory,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  @Tool(getSelf)
  async self({ bot }: ToolInput<typeof getSelf>): Promise<SelfView> {
    const { connection, events, jobs } = this.bots.get(bot);
    const [self, death] = await Promise.all([connection.body.ask('self', undefined), events.lastDeath()]);
    const lastDeath = death && {
      ...death,
      dimension: isGameDimension(death.dimension) ? death.dimension : outside(death.dimension),
    };
    return { ...self, job: jobs.running ?? null, lastDeath };
  }

  @Handles(describeBody)
  async describe({ bot }: InputOf<typeof describeBody>): Promise<OutputOf<typeof describeBody>> {
    const [self, job, { chunks }] = await Promise.all([
      this.self({ bot }).catch(() => undefined),
      this.bots.get(bot).jobs.latest(),
      this.memory.ask(countChunks, {}),
    ]);
    return {
      vitals: self ? vitalsLine(self) : null,
      job: job ? jobLine(job) : null,
      map: chunks > 0 ? `${chunks} chunks are mapped.` : null,
    };
  }

  @Handles(getLastJob)
  async lastJob({ bot }: InputOf<typeof getLastJob>): Promise<OutputOf<typeof getLastJob>> {
    const job = await this.bots.get(bot).jobs.latest();
    if (!job) return { job: null };
    const { id, kind, status, principal, seconds } = job;
    const progress = { ...job.progress, step: plainWording(job.progress.step) };
    const outcome = job.error?.message ?? job.result?.summary;
    return { job: { id, kind, status, progress, principal, seconds, outcome: outcome ? plainWording(outcome) : null } };
  }

  @Handles(getTrail)
  trail({ bot }: InputOf<typeof getTrail>): OutputOf<typeof getTrail> {
    return { items: this.bots.get(bot).trail.points, next: null };
  }

  @Handles(botWatched)
  watched(): void {
    this.watchedUntil = Date.now() + 2 * WATCH_EVERY_MS;
    this.timer ??= setInterval(() => void this.publish(), PUBLISH_EVERY_MS);
  }

  private async publish(): Promise<void> {
    if (Date.now() > this.watchedUntil) this.timer = void clearInterval(this.timer);
    for (const { name: bot, serverId } of this.bots.all.map(({ connection }) => connection)) {
      const self = await this.self({ bot }).catch(() => undefined);
      if (self)
        this.bus.announce(botState, serverId, { ...(JSON.parse(plainWording(JSON.stringify(self))) as object), bot });
    }
  }
}
