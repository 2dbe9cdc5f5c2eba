import { Failure, type Player } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';
import { readOperatorLevels } from '../../server/folder/ops-file.ts';
import { FolderError } from '../../server/folder/text-file.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { type Standing, type StandingFacts, standingOf } from './standing.ts';

@Injectable()
export class Operators {
  constructor(
    private readonly config: ServerConfig,
    private readonly bots: BotClients,
  ) {}

  async standingOf(player: Player): Promise<Standing> {
    return standingOf(player, await this.facts());
  }

  async among(players: Player[]): Promise<Player[]> {
    const facts = await this.facts();
    return players.filter((player) => standingOf(player, facts) === 'operator');
  }

  /** The files are read each time, so that `deop` takes effect at once. */
  private async facts(): Promise<StandingFacts> {
    const { settings } = this.config;
    try {
      const [folder, levels] = await Promise.all([
        this.config.properties(),
        settings.directory === undefined ? new Map<string, number>() : readOperatorLevels(settings.directory),
      ]);
      // A server that let our bot in with no account would let anybody in.
      const botGotIn = this.bots.all.some(({ player, isOffline }) => player && isOffline);
      return { settings, levels, onlineMode: botGotIn ? false : folder?.onlineMode };
    } catch (error) {
      throw error instanceof FolderError ? new Failure('unavailable', error.message) : error;
    }
  }
}
