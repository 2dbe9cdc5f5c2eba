import { Failure, type Player } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { getPlayer, listPlayers, type ToolInput, type ToolOutput } from '@lodewright/tools';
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

  @Tool(getPlayer)
  async get({ player }: ToolInput<typeof getPlayer>): Promise<ToolOutput<typeof getPlayer>> {
    return this.stateOf(await this.players.named(player));
  }

  async stateOf(account: Player): Promise<ToolOutput<typeof getPlayer>> {
    // By name, because a UUID does not find a player who is dead.
    const record = await this.data.read(account.uuid, playerSelector(account.name));
    if (!record) throw new Failure('player_offline', 'That player has just left. list_players shows who is online.');
    const state = playerState(record.data, await this.version.get());
    if (!state) throw unexpectedReply('data get entity');

    for (const item of [...state.inventory, state.heldItem]) {
      if (item) item.id = await this.registries.vouchFor('item', item.id);
    }
    return { ...account, ...state, dimension: await this.registries.vouchFor('dimension', state.dimension) };
  }
}
