import {
  getTrail,
  type InputOf,
  locatePlayers,
  MAX_LOCATED_PLAYERS,
  MAX_TRAIL_POINTS,
  type OutputOf,
  type Place,
  plainWording,
  type Player,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Bot } from '../connection/bot-connection.ts';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { Players } from '../../game/players/players.ts';
import { Atlas } from '../map/world-map.ts';

const SAMPLE_MS = 1_000;
/** In blocks. */
const MIN_STRIDE = 2;
/** However many people watch, the game is asked for a player's place no more often. */
const PLACE_LIFETIME_MS = 4_000;

type Trail = OutputOf<typeof getTrail>;

/** Where the players are, and where the bot has been. */
@Injectable()
export class Whereabouts implements OnModuleDestroy {
  private readonly points: Trail['items'] = [];
  private readonly places = new LRUCache<string, Promise<Place | null>>({ max: 1_000, ttl: PLACE_LIFETIME_MS });
  private readonly timer = setInterval(() => void this.sample().catch(() => undefined), SAMPLE_MS);

  constructor(
    private readonly atlas: Atlas,
    private readonly bot: Bot,
    private readonly players: Players,
    private readonly playerTools: PlayerTools,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  @Handles(getTrail)
  trail(): Trail {
    return { items: this.points, next: null };
  }

  @Handles(locatePlayers)
  async locate({ places }: InputOf<typeof locatePlayers>): Promise<OutputOf<typeof locatePlayers>> {
    const { players, max } = await this.players.list();
    const items = [];
    // One at a time, so that a full server's worth never stands in line before somebody's command.
    for (const [index, player] of players.entries())
      items.push({ ...player, place: places && index < MAX_LOCATED_PLAYERS ? await this.placeOf(player) : null });
    return { items, next: null, max };
  }

  private placeOf(player: Player): Promise<Place | null> {
    const known = this.places.get(player.uuid);
    if (known) return known;
    const place = this.playerTools.stateOf(player).then(
      ({ x, y, z, dimension }) => ({ x, y, z, dimension: plainWording(dimension) }),
      () => null,
    );
    this.places.set(player.uuid, place);
    return place;
  }

  private async sample(): Promise<void> {
    if (!this.bot.player) return;
    const { x, y, z, dimension } = (await this.bot.body.ask('whereabouts', undefined)).place;
    if (!this.atlas.isMapped(x, z)) return;
    const last = this.points.at(-1);
    if (last?.dimension === dimension && Math.hypot(last.x - x, last.z - z) < MIN_STRIDE) return;
    this.points.push({ x: Math.round(x), y: Math.round(y), z: Math.round(z), dimension, at: new Date().toISOString() });
    if (this.points.length > MAX_TRAIL_POINTS) this.points.shift();
  }
}
