import { getServerStatus, type OutputOf } from '@lodewright/contracts';
import { Handles, Tool } from '@lodewright/service';
import { getServerInfo, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Link } from '../../server/config/link.ts';
import { ServerLog } from '../../server/log/server-log.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { GameVersion } from '../../server/version/game-version.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { BotViews } from '../clients/bot-views.ts';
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
    private readonly views: BotViews,
  ) {}

  @Handles(getServerStatus)
  status(): OutputOf<typeof getServerStatus> {
    return {
      version: this.version.current ?? null,
      ...(this.rcon.isOff && { botAlone: true }),
      rcon: this.rcon.link.status,
      log: this.serverLog.link.status,
      bot: this.botStatus,
      bots: this.bots.all.map(({ name, link }) => ({ name, ...link.status })),
    };
  }

  @Tool(getServerInfo)
  async info(): Promise<ToolOutput<typeof getServerInfo>> {
    const { players, max } = await this.players.list();
    const { state, message } = this.botStatus;
    return {
      version: (await this.version.get()) ?? null,
      playersOnline: players.length,
      maxPlayers: max,
      timeOfDay: await this.timeOfDay(),
      difficulty: await this.difficulty(),
      bot: { online: state === 'connected', reason: message ?? undefined },
      bots:
        this.bots.all.length > 1
          ? this.bots.all.map(({ name, player }) => ({ name, online: player !== undefined }))
          : undefined,
    };
  }

  private get botStatus(): Link['status'] {
    return this.bots.all[0]?.link.status ?? { state: 'off', message: null };
  }

  private async difficulty(): Promise<(typeof DIFFICULTIES)[number] | null> {
    if (this.rcon.isOff) return (await this.views.roster()).difficulty;
    const reply = (await this.rcon.read('difficulty')).trim().toLowerCase();
    return DIFFICULTIES.find((name) => reply === `the difficulty is ${name}`) ?? null;
  }

  async timeOfDay(): Promise<number | null> {
    if (this.rcon.isOff) return (await this.views.roster()).timeOfDay;
    // 26.1 replaced `daytime` with timelines. Before it, `day` counts whole days, and is worded otherwise.
    const ticks =
      /^The time is (\d+)/.exec(await this.rcon.read('time query daytime')) ??
      /^Timeline \S+ is at (\d+) tick/.exec(await this.rcon.read('time query day'));
    return ticks ? Number(ticks[1]) % TICKS_PER_DAY : null;
  }
}
