import { Failure, getOnlinePlayers, outside, type Player } from '@lodewright/contracts';
import { parsePlayerList, type PlayerList } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { BotClients } from '../clients/bot-clients.ts';

/** Who is online, asked of the server each time. No bot is among them. */
@Injectable()
export class Players {
  constructor(
    private readonly rcon: Rcon,
    private readonly bots: BotClients,
  ) {}

  async list(): Promise<PlayerList> {
    const ask = async (): Promise<PlayerList | undefined> => parsePlayerList(await this.rcon.read('list uuids'));
    // Vanilla's RCON clients share one output buffer, so a garbled reply deserves a second try.
    const list = (await ask()) ?? (await ask());
    if (!list) throw unexpectedReply('list uuids');
    return { max: list.max, players: list.players.filter((player) => !this.bots.includes(player)) };
  }

  @Handles(getOnlinePlayers)
  async online(): Promise<{ players: Player[] }> {
    return { players: (await this.list()).players };
  }

  /** In offline mode two names can differ by case alone, so the exact one comes first. */
  async named(name: string): Promise<Player> {
    const { players } = await this.list();
    const player =
      players.find((candidate) => candidate.name === name) ??
      players.find((candidate) => candidate.name.toLowerCase() === name.toLowerCase());
    if (player) return player;
    const shown = /^\.?\w{1,16}$/.test(name) ? name : outside(name);
    throw new Failure('player_offline', `No player named ${shown} is online. list_players shows who is.`);
  }
}
