import type { GameEventData, Place, Player } from '@lodewright/contracts';
import { numberOf, playerSelector, tagAt } from '@lodewright/minecraft';
import { log, SettingsStore } from '@lodewright/service';
import { itemsHeldBy } from '@lodewright/world';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { EntityData } from '../entities/entity-data.ts';
import { Positions } from '../players/positions.ts';
import { GamePoll } from './game-poll.ts';

/** Three commands for all the places, and one for each inventory: under three a second, however many play. */
const ROUND_MS = 2_500;
const INVENTORIES_PER_ROUND = 4;
const MAX_KINDS_CARRIED = 200;
const MAX_ID_LENGTH = 200;
/** After this, a place says nothing of where they are. */
const FRESH_MS = 15_000;

export interface Sighting {
  player: Player;
  place: Place;
  at: number;
  /** In blocks a second, since the sighting before. */
  speed: number;
}

export type LastInventory = Pick<GameEventData<'player_died'>, 'inventory' | 'inventoryAt'>;

/** Samples where the players are and what they carry, for history. */
@Injectable()
export class PlayerWatch implements OnModuleDestroy {
  private readonly timer = setInterval(() => void this.round(), ROUND_MS);
  private readonly sightings = new Map<string, Sighting>();
  private readonly inventories = new Map<string, LastInventory>();
  private readonly listeners: ((sightings: Sighting[]) => Promise<unknown>)[] = [];
  private turn = 0;
  private isBusy = false;

  constructor(
    private readonly data: EntityData,
    private readonly game: GamePoll,
    private readonly positions: Positions,
    private readonly rcon: Rcon,
    private readonly settings: SettingsStore,
  ) {}

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  onSightings(listener: (sightings: Sighting[]) => Promise<unknown>): void {
    this.listeners.push(listener);
  }

  lastPlaceOf(name: string): Place | undefined {
    const sighting = this.sightings.get(name);
    return sighting && Date.now() - sighting.at < FRESH_MS ? sighting.place : undefined;
  }

  lastInventoryOf(name: string): LastInventory | undefined {
    return this.inventories.get(name);
  }

  /** Where these players are now. It resolves once the listeners have heard. */
  async look(players: Player[]): Promise<Sighting[]> {
    const [places, at] = [await this.positions.all(), Date.now()];
    const sightings = players.flatMap(({ name, uuid }): Sighting[] => {
      const [place, before] = [places?.get(uuid), this.sightings.get(name)];
      if (!place) return [];
      const moved =
        before?.place.dimension === place.dimension
          ? Math.hypot(place.x - before.place.x, place.z - before.place.z)
          : 0;
      return [
        { player: { name, uuid }, place, at, speed: moved / (Math.max(ROUND_MS, at - (before?.at ?? 0)) / 1000) },
      ];
    });
    for (const sighting of sightings) this.sightings.set(sighting.player.name, sighting);
    await Promise.all(this.listeners.map((listener) => listener(sightings)));
    return sightings;
  }

  private async round(): Promise<void> {
    const players = this.game.last?.players ?? [];
    const names = new Set(players.map(({ name }) => name));
    for (const name of this.inventories.keys()) if (!names.has(name)) this.inventories.delete(name);
    for (const name of this.sightings.keys()) if (!this.lastPlaceOf(name)) this.sightings.delete(name);
    const isWanted = players.length > 0 && this.settings.current.history.days > 0;
    if (this.isBusy || !isWanted || this.rcon.link.status.state !== 'connected') return;

    this.isBusy = true;
    const count = Math.min(INVENTORIES_PER_ROUND, players.length);
    const due = [...players, ...players].slice(this.turn % players.length).slice(0, count);
    this.turn += count;
    try {
      for (const player of due) await this.readInventory(player).catch(() => undefined);
      await this.look(players);
    } catch (error) {
      log.debug(`The players could not be watched: ${(error as Error).message}`);
    } finally {
      this.isBusy = false;
    }
  }

  private async readInventory({ name, uuid }: Player): Promise<void> {
    const record = await this.data.read(uuid, playerSelector(name));
    // The dead have dropped it all.
    if (!record || numberOf(tagAt(record.data, 'Health')) === 0) return;
    const inventory = [...itemsHeldBy(record.data)]
      .slice(0, MAX_KINDS_CARRIED)
      .map(([id, count]) => ({ id: id.slice(0, MAX_ID_LENGTH), count }));
    this.inventories.set(name, { inventory, inventoryAt: new Date().toISOString() });
  }
}
