import { Failure, type Player } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { type Caller, getPlayer, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { NO_FOLDER } from '../../game/data/world-folders.ts';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { Players, shownName, withName } from '../../game/players/players.ts';
import { isOperator } from '../../game/players/standing.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { LineOfSight } from './line-of-sight.ts';

@Injectable()
export class PlayerTool {
  constructor(
    private readonly config: ServerConfig,
    private readonly players: Players,
    private readonly states: PlayerTools,
    private readonly sight: LineOfSight,
  ) {}

  /** Where somebody logged out, and what is in their ender chest, is for operators alone. */
  @Tool(getPlayer)
  async get({ player }: ToolInput<typeof getPlayer>, { principal }: Caller): Promise<ToolOutput<typeof getPlayer>> {
    if (!isOperator(principal))
      return { ...(await this.online(await this.players.named(player))), enderChest: undefined };
    const account = withName((await this.players.list()).players, player);
    const state = await (account ? this.online(account) : this.states.savedStateOf(player));
    if (state) return state;
    const lack =
      this.config.settings.directory === undefined
        ? `${NO_FOLDER}, where the others are saved`
        : 'The server has no file of theirs either';
    throw new Failure(
      'player_offline',
      `No player named ${shownName(player)} is online. ${lack}. list_players shows who is online.`,
    );
  }

  private async online(account: Player): Promise<ToolOutput<typeof getPlayer>> {
    const state = await this.states.stateOf(account);
    return { ...state, ...(await this.sight.of(state)) };
  }
}
