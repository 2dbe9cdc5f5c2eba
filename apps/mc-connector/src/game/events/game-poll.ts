import { plainWording } from '@lodewright/contracts';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { PlayerTools } from '../players/player-tools.ts';
import { Players } from '../players/players.ts';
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
    private readonly rcon: Rcon,
    private readonly status: ServerStatus,
  ) {}

  async next(): Promise<Snapshot> {
    const reply = await this.rcon.read(WHO_IS_WHERE);
    const players = this.last && reply === this.reply ? this.last.players : await this.locate(ELSEWHERE.test(reply));
    const timeOfDay = players.length > 0 ? ((await this.status.timeOfDay()) ?? undefined) : undefined;
    this.reply = reply;
    return (this.last = { players, timeOfDay });
  }

  private async locate(isAnyElsewhere: boolean): Promise<Snapshot['players']> {
    const found: Snapshot['players'] = [];
    for (const player of (await this.players.list()).players) {
      const { dimension = OVERWORLD } = this.last?.players.find(({ uuid }) => uuid === player.uuid) ?? {};
      const isAsked = isAnyElsewhere || dimension !== OVERWORLD;
      const state = isAsked ? await this.playerTools.stateOf(player).catch(() => undefined) : undefined;
      const place = state && { x: state.x, y: state.y, z: state.z, dimension: plainWording(state.dimension) };
      found.push({ ...player, dimension: place?.dimension ?? dimension, place });
    }
    return found;
  }
}
