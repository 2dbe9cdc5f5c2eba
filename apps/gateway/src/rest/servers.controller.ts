import {
  getServerStatus,
  locatePlayers,
  type OutputOf,
  type Page,
  pageOf,
  plainWording,
  playerQuerySchema,
  serverStatusSchema,
} from '@lodewright/contracts';
import { Bus, toFailure } from '@lodewright/service';
import { Controller, Res } from '@nestjs/common';
import type { Response } from 'express';
import { z } from 'zod';
import { EventStreams } from '../events/event-streams.ts';
import { Access } from '../http/access.ts';
import { type Call, Endpoint, TheCall } from '../http/endpoint.ts';

const serverSchema = serverStatusSchema.extend({
  id: z.string(),
  connected: z.boolean().describe('Whether commands, or a bot alone, can reach the game now'),
});
type ServerView = z.infer<typeof serverSchema>;

@Controller()
export class ServersController {
  constructor(
    private readonly access: Access,
    private readonly bus: Bus,
    private readonly streams: EventStreams,
  ) {}

  @Endpoint('GET /v1/servers', {
    role: 'viewer',
    summary: 'List the servers and their connections',
    returns: pageOf(serverSchema),
  })
  async listServers(@TheCall() { bearer }: Call): Promise<Page<ServerView>> {
    return { items: await Promise.all(this.access.serversOf(bearer).map((id) => this.describe(id))), next: null };
  }

  @Endpoint('GET /v1/servers/{server}/players', {
    role: 'viewer',
    summary: 'List who is online, without the bot',
    query: playerQuerySchema,
    returns: locatePlayers.output,
  })
  listOnlinePlayers(
    @TheCall() { server, query }: Call<never, typeof playerQuerySchema>,
  ): Promise<OutputOf<typeof locatePlayers>> {
    return this.bus.request(locatePlayers, server, query);
  }

  @Endpoint('GET /v1/servers/{server}/events', {
    role: 'viewer',
    summary: "Follow a server's live events",
    returns: 'text/event-stream',
  })
  followEvents(@TheCall() { bearer, server }: Call, @Res() response: Response): Promise<void> {
    return this.streams.follow(bearer, server, response);
  }

  private async describe(id: string): Promise<ServerView> {
    const { version, botAlone, rcon, log, bot, bots } = await this.bus
      .request(getServerStatus, id, {})
      .catch((error) => {
        const link = { state: 'off', message: toFailure(error).message } as const;
        return { version: null, botAlone: undefined, rcon: link, log: link, bot: link, bots: [] };
      });
    const plain = (link: typeof rcon): typeof rcon => ({
      ...link,
      message: link.message && plainWording(link.message),
    });
    return {
      id,
      connected: (botAlone ? bot : rcon).state === 'connected',
      version,
      botAlone,
      rcon: plain(rcon),
      log: plain(log),
      bot: plain(bot),
      bots: bots.map((each) => ({ ...each, ...plain(each) })),
    };
  }
}
