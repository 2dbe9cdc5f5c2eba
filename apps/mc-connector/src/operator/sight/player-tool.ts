import { Tool } from '@lodewright/service';
import { getPlayer, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { Players } from '../../game/players/players.ts';
import { LineOfSight } from './line-of-sight.ts';

@Injectable()
export class PlayerTool {
  constructor(
    private readonly players: Players,
    private readonly states: PlayerTools,
    private readonly sight: LineOfSight,
  ) {}

  @Tool(getPlayer)
  async get({ player }: ToolInput<typeof getPlayer>): Promise<ToolOutput<typeof getPlayer>> {
    const state = await this.states.stateOf(await this.players.named(player));
    return { ...state, ...(await this.sight.of(state)) };
  }
}
