import { Failure, type Player } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type getPlayer, listPlayers, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { EntityData } from '../entities/entity-data.ts';
import { Registries } from '../registries/registries.ts';
import { playerState } from './player-state.ts';
import { Players } from './players.ts';

@Injectable()
export class PlayerTools {
  constructor(
    private readonly players: Players,
    private readonly data: EntityData,
    private readonly registries: Registries,
    private readonly version: GameVersion,
  ) {}

  @Tool(listPlayers)
  list(): Promise<ToolOutput<typeof listPlayers>> {
    return this.players.online();
  }

  async stateOf(account: Player): Promise<ToolOutput<typeof getPlayer>> {
    // By name, because a UUID does not find a player who is dead.
    const record = await this.data.read(account.uuid, playerSelector(account.name));
    if (!record) throw new Failure('player_offline', 'That player has just left. list_players shows who is online.');
    const state = playerState(record.data, await this.version.get());
    if (!state) throw unexpectedReply('data get entity');

    const items = [...state.inventory, state.heldItem].flatMap((item) =>
      item ? [item, ...(item.contents ?? [])] : [],
    );
    for (const item of items) {
      item.id = await this.registries.vouchFor('item', item.id);
      for (const each of item.enchantments ?? []) each.id = await this.registries.vouchFor('enchantment', each.id);
    }
    return { ...account, ...state, dimension: await this.registries.vouchFor('dimension', state.dimension) };
  }
}
