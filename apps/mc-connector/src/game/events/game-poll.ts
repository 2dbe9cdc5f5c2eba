import type { Place, Player } from '@lodewright/contracts';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { PlayerTools } from '../players/player-tools.ts';
import { Players } from '../players/players.ts';
import { Positions } from '../players/positions.ts';
import { ServerStatus } from '../queries/server-status.ts';
import type { Snapshot } from './kinds/detector.ts';

/** The reply names each player and their dimension, so while it stays the same, nothing more need be asked. */
const WHO_IS_WHERE = 'execute as @a run data get entity @s Dimension';
const ELSEWHERE = /"(?!minecraft:overworld")[\w.-]+:[\w./-]+"/;

/** Asks the game who is online, where, and what time it is. */
@Injectable()
export class GamePoll {
  last?: Snapshot;
  private reply?: string;

  constructor(
    private readonly players: Players,
    private readonly playerTools: PlayerTools,
    private readonly positions: Positions,
    private readonly rcon: Rcon,
    private readonly status: ServerStatus,
  ) {}

  /** Who is online. Just after a start it asks, since no poll has yet. */
  async online(): Promise<Player[]> {
    return (this.last ?? (await this.next())).players;
  }

  async next(): Promise<Snapshot> {
    if (this.rcon.isOff) return (this.last = await this.seenByBots());
    const reply = await this.rcon.read(WHO_IS_WHERE);
    const players = this.last && reply === this.reply ? this.last.players : await this.locate(ELSEWHERE.test(reply));
    const timeOfDay = players.length > 0 ? ((await this.status.timeOfDay()) ?? undefined) : undefined;
    this.reply = reply;
    return (this.last = { players, timeOfDay });
  }

  /** A client is not told in which dimension the others are, so none is ever seen to change. */
  private async seenByBots(): Promise<Snapshot> {
    const players = (await this.players.list()).players.map((player) => ({ ...player, dimension: OVERWORLD }));
    return { players, timeOfDay: players.length > 0 ? ((await this.status.timeOfDay()) ?? undefined) : undefined };
  }

  private async locate(isAnyElsewhere: boolean): Promise<Snapshot['players']> {
    const dimensions = new Map(this.last?.players.map(({ uuid, dimension }) => [uuid, dimension]));
    const isAsked = isAnyElsewhere || [...dimensions.values()].some((dimension) => dimension !== OVERWORLD);
    const { players } = await this.players.list();
    const places = isAsked ? await this.positions.all() : new Map<string, Place>();
    const found: Snapshot['players'] = [];
    for (const player of players) {
      const place = places ? places.get(player.uuid) : await this.placeOf(player);
      found.push({ ...player, dimension: place?.dimension ?? dimensions.get(player.uuid) ?? OVERWORLD, place });
    }
    return found;
  }

  /** Undefined if they have gone. */
  async placeOf(player: Player): Promise<Place | undefined> {
    const state = await this.playerTools.placeOf(player).catch(() => undefined);
    return state && { x: state.x, y: state.y, z: state.z, dimension: state.dimension };
  }
}
