import {
  type InputOf,
  locatePlayers,
  MAX_LOCATED_PLAYERS,
  type OutputOf,
  type Place,
  type Player,
} from '@lodewright/contracts';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Rcon } from '../../server/rcon/rcon.ts';
import { placesIn } from './place-replies.ts';
import { PlayerTools } from './player-tools.ts';
import { Players } from './players.ts';

/** However many people watch, the game is asked for a player's place no more often. */
const PLACE_LIFETIME_MS = 4_000;

/** Where the players are. */
@Injectable()
export class Positions {
  private readonly places = new LRUCache<string, Promise<Place | null>>({ max: 1_000, ttl: PLACE_LIFETIME_MS });

  constructor(
    private readonly players: Players,
    private readonly playerTools: PlayerTools,
    private readonly rcon: Rcon,
  ) {}

  /** Everybody's place by UUID, in three commands. Undefined if the replies do not fit together. */
  async all(): Promise<Map<string, Place> | undefined> {
    const ask = (path: string): Promise<string> => this.rcon.read(`execute as @a run data get entity @s ${path}`);
    return placesIn({ UUID: await ask('UUID'), Pos: await ask('Pos'), Dimension: await ask('Dimension') });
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
    const place = this.playerTools.placeOf(player).then(
      ({ x, y, z, dimension }) => ({ x, y, z, dimension }),
      () => null,
    );
    this.places.set(player.uuid, place);
    return place;
  }
}
