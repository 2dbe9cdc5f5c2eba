import { Failure, type Place, plainWording, type Player } from '@lodewright/contracts';
import { playerSelector, type Tag } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type getPlayer, listPlayers, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BotViews } from '../clients/bot-views.ts';
import { failAsUnreadable, secondsSince, WorldFolders } from '../data/world-folders.ts';
import { EntityData } from '../entities/entity-data.ts';
import { Registries } from '../registries/registries.ts';
import { Accounts } from './accounts.ts';
import { playerState } from './player-state.ts';
import { Players } from './players.ts';

@Injectable()
export class PlayerTools {
  constructor(
    private readonly players: Players,
    private readonly accounts: Accounts,
    private readonly data: EntityData,
    private readonly folders: WorldFolders,
    private readonly registries: Registries,
    private readonly version: GameVersion,
    private readonly config: ServerConfig,
    private readonly views: BotViews,
  ) {}

  @Tool(listPlayers)
  list(): Promise<ToolOutput<typeof listPlayers>> {
    return this.players.online();
  }

  /** With no RCON it fails as `not_in_view` for a player whom no bot sees. */
  async placeOf(account: Player): Promise<Place & { health: number }> {
    if (!this.config.isBotAlone) {
      const { x, y, z, dimension, health } = await this.stateOf(account);
      return { x, y, z, dimension: plainWording(dimension), health };
    }
    const seen = await this.views.sighting(account.uuid);
    if (seen) return { ...seen.place, health: seen.health };
    throw new Failure(
      'not_in_view',
      'The player is out of sight, and with no RCON the bot cannot ask where they are. Go nearer, or give it coordinates.',
    );
  }

  async stateOf(account: Player): Promise<ToolOutput<typeof getPlayer>> {
    // By name, because a UUID does not find a player who is dead.
    const record = await this.data.read(account.uuid, playerSelector(account.name));
    if (!record) throw new Failure('player_offline', 'That player has just left. list_players shows who is online.');
    const state = await this.describe(record.data);
    if (!state) throw unexpectedReply('data get entity');
    return { ...account, online: true, ageSeconds: 0, ...state };
  }

  /** As the server last saved them. Undefined if it has no file of theirs. */
  async savedStateOf(name: string): Promise<ToolOutput<typeof getPlayer> | undefined> {
    const [files, account] = [await this.folders.playerFiles(), await this.accounts.find(name)];
    const saved = account && (await files?.data(account.uuid).catch(failAsUnreadable));
    const state = saved && (await this.describe(saved.value));
    return state && { ...account, online: false, ageSeconds: secondsSince(saved.savedAt), ...state };
  }

  private async describe(data: Tag): Promise<ReturnType<typeof playerState>> {
    const state = playerState(data, await this.version.get());
    if (!state) return undefined;
    const items = [...state.inventory, ...(state.enderChest ?? []), state.heldItem].flatMap((item) =>
      item ? [item, ...(item.contents ?? [])] : [],
    );
    for (const item of items) {
      item.id = await this.registries.vouchFor('item', item.id);
      for (const each of item.enchantments ?? []) each.id = await this.registries.vouchFor('enchantment', each.id);
    }
    return { ...state, dimension: await this.registries.vouchFor('dimension', state.dimension) };
  }
}
