import { Failure, getOnlinePlayers, outside, type Player } from '@lodewright/contracts';
import { parsePlayerList, type PlayerList } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { BotClients } from '../clients/bot-clients.ts';
import { BotViews } from '../clients/bot-views.ts';

/** In offline mode two names can differ by case alone, so the exact one comes first. */
export function withName(players: Player[], name: string): Player | undefined {
  return (
    players.find((candidate) => candidate.name === name) ??
    players.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase())
  );
}

/** A name as it may stand in our own wording. */
export const shownName = (name: string): string => (/^\.?\w{1,16}$/.test(name) ? name : outside(name));

/** Who is online, asked of the server each time. No bot is among them. */
@Injectable()
export class Players {
  constructor(
    private readonly rcon: Rcon,
    private readonly bots: BotClients,
    private readonly views: BotViews,
  ) {}

  async list(): Promise<PlayerList> {
    const ask = async (): Promise<PlayerList | undefined> => parsePlayerList(await this.rcon.read('list uuids'));
    // Vanilla's RCON clients share one output buffer, so a garbled reply deserves a second try.
    const list = this.rcon.isOff ? await this.views.roster() : ((await ask()) ?? (await ask()));
    if (!list) throw unexpectedReply('list uuids');
    return { max: list.max, players: list.players.filter((player) => !this.bots.includes(player)) };
  }

  @Handles(getOnlinePlayers)
  async online(): Promise<{ players: Player[] }> {
    return { players: (await this.list()).players };
  }

  async named(name: string): Promise<Player> {
    const { players } = await this.list();
    const player = withName(players, name);
    if (player) return player;
    throw new Failure('player_offline', `No player named ${shownName(name)} is online. list_players shows who is.`);
  }
}
