import type { Player } from '@lodewright/contracts';
import { tagAt } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, queryEntities, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { uuidsInReplies } from '../entities/data-reply.ts';
import { EntityData } from '../entities/entity-data.ts';
import { itemOf, nameOf, positionOf, rounded } from '../entities/entity-fields.ts';
import { type EntitySearch, entitySearch, parseCount } from '../entities/entity-search.ts';
import { EntityTypes } from '../entities/entity-types.ts';
import { Players } from '../players/players.ts';
import { Registries } from '../registries/registries.ts';

/** How many UUIDs are checked when names have added false ones. */
const MAX_CANDIDATES = 1000;

type Found = ToolOutput<typeof queryEntities>;

@Injectable()
export class EntityTools {
  constructor(
    private readonly rcon: Rcon,
    private readonly bots: BotClients,
    private readonly players: Players,
    private readonly data: EntityData,
    private readonly types: EntityTypes,
    private readonly registries: Registries,
    private readonly version: GameVersion,
  ) {}

  @Tool(queryEntities)
  async query(input: ToolInput<typeof queryEntities>, { signal }: Pick<Caller, 'signal'>): Promise<Found> {
    const player = input.player === undefined ? undefined : (await this.players.named(input.player)).name;
    const search = entitySearch({ ...input, player });
    const matching = parseCount(await this.rcon.read(search.count));
    if (matching === 0) return { total: 0, entities: [] };

    const bots = this.bots.accounts.map(({ uuid }) => uuid);
    // More than asked for, in case bots are among them.
    const nearest = await this.nearest(search, Math.min(matching, input.limit + bots.length), signal);
    const botMatches = await Promise.all(bots.map((bot) => this.matches(search, bot)));
    const { players } = await this.players.list();
    const entities: Found['entities'] = [];
    for (const uuid of nearest.filter((candidate) => !bots.includes(candidate)).slice(0, input.limit)) {
      signal?.throwIfAborted();
      const entity = await this.describe(uuid, input.type, players);
      if (entity) entities.push(entity);
    }
    return { total: matching - botMatches.filter(Boolean).length, entities };
  }

  private async nearest(search: EntitySearch, count: number, signal?: AbortSignal): Promise<string[]> {
    const candidates = uuidsInReplies(await this.rcon.read(search.list(count)));
    if (candidates.length <= count) return candidates;
    const real: string[] = [];
    for (const uuid of candidates.slice(0, MAX_CANDIDATES)) {
      signal?.throwIfAborted();
      if (await this.matches(search, uuid)) real.push(uuid);
    }
    return real;
  }

  private async matches(search: EntitySearch, uuid: string): Promise<boolean> {
    return (await this.rcon.read(search.test(uuid))).startsWith('Test passed');
  }

  private async describe(
    uuid: string,
    searchedType: string | undefined,
    players: Player[],
  ): Promise<Found['entities'][number] | undefined> {
    const record = await this.data.read(uuid);
    const position = record && positionOf(record.data);
    if (!position) return undefined;
    const { data } = record;
    const version = await this.version.get();
    const name = players.find((player) => player.uuid === uuid)?.name;
    const type = name === undefined ? (searchedType ?? (await this.types.of(record))) : 'minecraft:player';
    const item = itemOf(tagAt(data, 'Item') ?? tagAt(data, 'item'), version);
    return {
      uuid,
      type: type === undefined ? null : await this.registries.vouchFor('entity_type', type),
      ...position,
      // A dropped item has a Health too, which means nothing to a player.
      health: item ? undefined : rounded(tagAt(data, 'Health')),
      name,
      customName: nameOf(tagAt(data, 'CustomName'), version),
      item: item && { ...item, id: await this.registries.vouchFor('item', item.id) },
    };
  }
}
