import {
  Failure,
  type InputOf,
  inspectPlayer,
  locateEntity,
  type OutputOf,
  type Place,
  testBlock,
} from '@lodewright/contracts';
import { stringOf, tagAt } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { BotViews } from '../clients/bot-views.ts';
import { EntityData } from '../entities/entity-data.ts';
import { positionOf } from '../entities/entity-fields.ts';
import { EntityTypes } from '../entities/entity-types.ts';
import { PlayerTools } from '../players/player-tools.ts';
import { Players } from '../players/players.ts';
import { Registries } from '../registries/registries.ts';

/** What other services need to know of the world, for memories and goals. */
@Injectable()
export class Inspector {
  constructor(
    private readonly rcon: Rcon,
    private readonly bots: BotClients,
    private readonly players: Players,
    private readonly playerTools: PlayerTools,
    private readonly data: EntityData,
    private readonly types: EntityTypes,
    private readonly registries: Registries,
    private readonly views: BotViews,
  ) {}

  @Handles(inspectPlayer)
  async player({ player, item, bot }: InputOf<typeof inspectPlayer>): Promise<OutputOf<typeof inspectPlayer>> {
    const account =
      player === undefined
        ? this.bots.all.find(({ name }) => name === (bot ?? name))?.player
        : await this.players.named(player);
    if (!account) throw new Failure('player_offline', 'The bot is not in the game. Name a player.');
    const nearest = item === undefined ? undefined : await this.registries.suggestItems(item);
    if (this.rcon.isOff) {
      const seen = await this.views.sighting(account.uuid);
      return { place: seen && (await this.vouched(seen.place)), items: seen?.items ?? null, nearest };
    }
    const { x, y, z, dimension, inventory } = await this.playerTools.stateOf(account);
    const items = inventory.map(({ id, count }) => ({ id, count }));
    return { place: { x, y, z, dimension }, items, nearest };
  }

  @Handles(testBlock)
  async block({ x, y, z, dimension, is }: InputOf<typeof testBlock>): Promise<OutputOf<typeof testBlock>> {
    if (this.rcon.isOff) return { answer: await this.views.testBlock({ x, y, z, dimension, is }) };
    const reply = await this.rcon.read(
      `execute in ${dimension} if block ${[x, y, z].map(Math.floor).join(' ')} ${is.toLowerCase()}`,
    );
    if (reply.startsWith('Test passed')) return { answer: 'yes' };
    if (reply.startsWith('Test failed')) return { answer: 'no' };
    if (reply.startsWith('That position is')) return { answer: 'not_loaded' };
    if (/<--\[HERE\]|^Unknown /.test(reply)) return { answer: 'not_understood' };
    throw unexpectedReply('execute if block');
  }

  @Handles(locateEntity)
  async entity({ uuid }: InputOf<typeof locateEntity>): Promise<OutputOf<typeof locateEntity>> {
    if (this.rcon.isOff) {
      const seen = await this.views.sighting(uuid);
      return { entity: seen && { ...(await this.vouched(seen.place)), type: seen.type } };
    }
    const record = await this.data.read(uuid);
    const position = record && positionOf(record.data);
    if (!position) return { entity: null };
    // Only a player's data names its dimension.
    const own = stringOf(tagAt(record.data, 'Dimension'));
    const type = own === undefined ? await this.types.of(record) : 'minecraft:player';
    const dimension = await this.registries.vouchFor('dimension', own ?? (await this.dimensionOf(uuid)));
    return {
      entity: {
        ...position,
        dimension,
        type: type === undefined ? null : await this.registries.vouchFor('entity_type', type),
      },
    };
  }

  private async vouched(place: Place): Promise<Place> {
    return { ...place, dimension: await this.registries.vouchFor('dimension', place.dimension) };
  }

  private async dimensionOf(uuid: string): Promise<string> {
    for (const dimension of new Set([OVERWORLD, ...(await this.registries.all()).ids.get('dimension')])) {
      if ((await this.rcon.read(`execute at ${uuid} if dimension ${dimension}`)).startsWith('Test passed'))
        return dimension;
    }
    return 'minecraft:unknown';
  }
}
