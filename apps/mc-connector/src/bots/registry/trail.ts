import { type getTrail, MAX_TRAIL_POINTS, type OutputOf } from '@lodewright/contracts';
import type { BotConnection } from '../connection/bot-connection.ts';
import type { WorldMap } from '../map/world-map.ts';

const SAMPLE_MS = 1_000;
/** In blocks. */
const MIN_STEP = 2;

/** Where a bot has been. */
export class Trail {
  readonly points: OutputOf<typeof getTrail>['items'] = [];
  private readonly timer = setInterval(() => void this.sample().catch(() => undefined), SAMPLE_MS);

  constructor(
    private readonly bot: BotConnection,
    private readonly map: WorldMap,
  ) {}

  stop(): void {
    clearInterval(this.timer);
  }

  private async sample(): Promise<void> {
    if (!this.bot.player) return;
    const { x, y, z, dimension } = (await this.bot.body.ask('pose', undefined)).place;
    if (!this.map.isMapped(x, z)) return;
    const last = this.points.at(-1);
    if (last?.dimension === dimension && Math.hypot(last.x - x, last.z - z) < MIN_STEP) return;
    this.points.push({ x: Math.round(x), y: Math.round(y), z: Math.round(z), dimension, at: new Date().toISOString() });
    if (this.points.length > MAX_TRAIL_POINTS) this.points.shift();
  }
}
