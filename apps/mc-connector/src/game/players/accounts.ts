import { botsOf } from '@lodewright/config';
import { findAccounts, type Player } from '@lodewright/contracts';
import { normaliseUuid } from '@lodewright/minecraft';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { ServerConfig } from '../../server/config/server-config.ts';
import { readAccounts } from '../../server/folder/account-files.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { withName } from './players.ts';

const MAX_ASKED = 1_000;

/** The names of players who are not online, from the server's lists and else from history. */
@Injectable()
export class Accounts {
  constructor(
    private readonly bots: BotClients,
    private readonly bus: Bus,
    private readonly config: ServerConfig,
  ) {}

  /** Those that the server's own lists name. */
  async listed(): Promise<Player[]> {
    const { directory } = this.config.settings;
    return directory === undefined ? [] : readAccounts(directory);
  }

  /** By a name, or by a UUID, which without dashes is short enough to stand for one. */
  async find(name: string): Promise<Player | undefined> {
    const uuid = normaliseUuid(name);
    if (uuid) return { uuid, name: (await this.namesOf([uuid])).get(uuid) ?? name };
    return withName(await this.listed(), name) ?? withName(await this.inHistory({ name }), name);
  }

  /** It has more than were asked for, and lacks those that nothing names. */
  async namesOf(uuids: string[]): Promise<Map<string, string>> {
    const names = new Map((await this.listed()).map(({ uuid, name }) => [uuid, name]));
    const rest = uuids.filter((uuid) => !names.has(uuid)).slice(0, MAX_ASKED);
    for (const { uuid, name } of rest.length > 0 ? await this.inHistory({ uuids: rest }) : []) names.set(uuid, name);
    return names;
  }

  /** Also while it is not in the game. */
  isBot({ name = '', uuid = '' }: Partial<Player>): boolean {
    const isListed = botsOf(this.config.settings).some(
      (bot) => bot.enabled && bot.auth === 'offline' && bot.username === name,
    );
    return isListed || this.bots.includes({ name, uuid });
  }

  private async inHistory(query: { name?: string; uuids?: string[] }): Promise<Player[]> {
    return (await this.bus.request(findAccounts, this.config.serverId, query).catch(() => undefined))?.players ?? [];
  }
}
