import {
  botState,
  botWatched,
  countChunks,
  describeBody,
  outside,
  type OutputOf,
  plainWording,
  WATCH_EVERY_MS,
} from '@lodewright/contracts';
import { Bus, Handles, Tool } from '@lodewright/service';
import { getSelf, isGameDimension, type SelfView } from '@lodewright/tools';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Attachment } from '../../server/config/server-config.ts';
import { Bot } from '../connection/bot-connection.ts';
import { jobLine } from '../jobs/job-record.ts';
import { Jobs } from '../jobs/job-manager.ts';
import { Atlas } from '../map/world-map.ts';
import { BotEvents } from '../registry/bot-events.ts';

const PUBLISH_EVERY_MS = 500;
const MAX_ITEMS_NAMED = 8;

export function vitalsLine({ health, food, inventory }: SelfView): string {
  const items = inventory
    .toSorted((a, b) => b.count - a.count)
    .map(({ id, count }) => `${count} ${id.replace('minecraft:', '')}`);
  const more = items.length > MAX_ITEMS_NAMED ? ` and ${items.length - MAX_ITEMS_NAMED} more kinds` : '';
  return `Health ${health} of 20, food ${food} of 20. It carries ${items.slice(0, MAX_ITEMS_NAMED).join(', ') || 'nothing'}${more}.`;
}

/** How the bot is: on request, and as news while anybody listens. */
@Injectable()
export class BodyState implements OnModuleDestroy {
  private watchedUntil = 0;
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly atlas: Atlas,
    private readonly attachment: Attachment,
    private readonly bot: Bot,
    private readonly bus: Bus,
    private readonly events: BotEvents,
    private readonly jobs: Jobs,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  @Tool(getSelf)
  async self(): Promise<SelfView> {
    const [self, death] = await Promise.all([this.bot.body.ask('self', undefined), this.events.lastDeath()]);
    const lastDeath = death && {
      ...death,
      dimension: isGameDimension(death.dimension) ? death.dimension : outside(death.dimension),
    };
    return { ...self, job: this.jobs.running ?? null, lastDeath };
  }

  @Handles(describeBody)
  async describe(): Promise<OutputOf<typeof describeBody>> {
    const [self, job, { chunks }] = await Promise.all([
      this.self().catch(() => undefined),
      this.jobs.latest(),
      this.atlas.ask(countChunks, {}),
    ]);
    return {
      vitals: self ? vitalsLine(self) : null,
      job: job ? jobLine(job) : null,
      map: chunks > 0 ? `${chunks} chunks are mapped.` : null,
    };
  }

  @Handles(botWatched)
  watched(): void {
    this.watchedUntil = Date.now() + 2 * WATCH_EVERY_MS;
    this.timer ??= setInterval(() => void this.publish(), PUBLISH_EVERY_MS);
  }

  private async publish(): Promise<void> {
    if (Date.now() > this.watchedUntil) this.timer = void clearInterval(this.timer);
    const self = await this.self().catch(() => undefined);
    if (self)
      this.bus.announce(
        botState,
        this.attachment.serverId,
        JSON.parse(plainWording(JSON.stringify(self))) as Record<string, unknown>,
      );
  }
}
