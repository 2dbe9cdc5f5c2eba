import { getServerStatus, type OutputOf } from '@lodewright/contracts';
import { Handles, Tool } from '@lodewright/service';
import { getServerInfo, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Link } from '../../server/config/link.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { Players } from '../players/players.ts';

const TICKS_PER_DAY = 24_000;
const DIFFICULTIES = ['peaceful', 'easy', 'normal', 'hard'] as const;

@Injectable()
export class ServerStatus {
  constructor(
    private readonly rcon: Rcon,
    private readonly serverLog: ServerLog,
    private readonly bots: BotClients,
    private readonly version: GameVersion,
    private readonly players: Players,
  ) {}

  @Handles(getServerStatus)
  status(): OutputOf<typeof getServerStatus> {
    return {
      version: this.version.current ?? null,
      rcon: this.rcon.link.status,
      log: this.serverLog.link.status,
      bot: this.botStatus,
    };
  }

  @Tool(getServerInfo)
  async info(): Promise<ToolOutput<typeof getServerInfo>> {
    const { players, max } = await this.players.list();
    const difficulty = (await this.rcon.read('difficulty')).trim().toLowerCase();
    const { state, message } = this.botStatus;
    return {
      version: (await this.version.get()) ?? null,
      playersOnline: players.length,
      maxPlayers: max,
      timeOfDay: await this.timeOfDay(),
      difficulty: DIFFICULTIES.find((name) => difficulty === `the difficulty is ${name}`) ?? null,
      bot: { online: state === 'connected', reason: message ?? undefined },
    };
  }

  private get botStatus(): Link['status'] {
    return this.bots.all[0]?.link.status ?? { state: 'off', message: null };
  }

  async timeOfDay(): Promise<number | null> {
    // 26.1 replaced `daytime` with timelines. Before it, `day` counts whole days, and is worded otherwise.
    const ticks =
      /^The time is (\d+)/.exec(await this.rcon.read('time query daytime')) ??
      /^Timeline \S+ is at (\d+) tick/.exec(await this.rcon.read('time query day'));
    return ticks ? Number(ticks[1]) % TICKS_PER_DAY : null;
  }
}
