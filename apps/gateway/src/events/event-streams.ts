import {
  approvalChanged,
  botEvent,
  botState,
  botWatched,
  Failure,
  type GameEvent,
  gameEvent,
  gameEventRead,
  type InputOf,
  jobChanged,
  runProgress,
  tokenRevoked,
  voteChanged,
  WATCH_EVERY_MS,
} from '@lodewright/contracts';
import { Bus, Handles, inBackground, type Origin } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { ServerResponse } from 'node:http';
import { progressFor, voteFor } from '../http/redaction.ts';
import type { Bearer } from '../tokens/bearer.ts';
import { TokensService } from '../tokens/tokens.service.ts';

/** Each becomes a server-sent event of its own name, as do runs and the vote, of which a viewer sees less. */
const SAME_FOR_ALL = [jobChanged, botEvent, botState, approvalChanged];

const MAX_STREAMS_PER_TOKEN = 100;
const MAX_UNSENT_BYTES = 4_000_000;
const KEEP_ALIVE_MS = 15_000;

@Injectable()
export class EventStreams {
  private readonly open = new Map<ServerResponse, Bearer>();

  constructor(
    private readonly bus: Bus,
    private readonly tokens: TokensService,
  ) {}

  async follow(bearer: Bearer, serverId: string, response: ServerResponse): Promise<void> {
    if ([...this.open.values()].filter(({ tokenId }) => tokenId === bearer.tokenId).length >= MAX_STREAMS_PER_TOKEN) {
      throw new Failure('rate_limited', `This token has ${MAX_STREAMS_PER_TOKEN} streams open, the most. Close one.`);
    }
    if (response.closed) return;
    response.writeHead(200, { 'content-type': 'text/event-stream', 'x-accel-buffering': 'no' });
    const send = (text: string): void => {
      if (response.writableLength > MAX_UNSENT_BYTES) response.destroy();
      else if (!response.writableEnded) response.write(text);
    };
    const emit = ({ name }: { name: string }, data: unknown): void =>
      send(`event: ${name}\ndata: ${JSON.stringify(data)}\n\n`);
    const stops = [
      ...SAME_FOR_ALL.map((news) => this.bus.listen(news, serverId, (data) => emit(news, data))),
      this.bus.listen(runProgress, serverId, (progress) => emit(runProgress, progressFor(bearer, progress))),
      this.bus.listen(voteChanged, serverId, (vote) => emit(voteChanged, voteFor(bearer, vote))),
    ];
    if (bearer.principal.role !== 'viewer')
      stops.push(this.bus.listen(gameEventRead, serverId, (event) => emit(gameEventRead, event)));
    const keepAlive = async (): Promise<void> =>
      (await this.tokens.isLive(bearer)) ? send(':\n\n') : void response.end();
    const timer = setInterval(() => inBackground('keep an event stream alive', keepAlive()), KEEP_ALIVE_MS);
    const watch = (): void => this.bus.announce(botWatched, serverId, {});
    const watching = setInterval(watch, WATCH_EVERY_MS);
    this.open.set(response, bearer);
    response.on('close', () => {
      this.open.delete(response);
      clearInterval(timer);
      clearInterval(watching);
      for (const stop of stops) stop();
    });
    // The first bytes go out once the subscriptions hold, so a client that has them misses nothing later.
    await this.bus.flush();
    send('retry: 1000\n\n');
    watch();
  }

  @Handles(gameEvent)
  relay(event: GameEvent, { serverId }: Origin): void {
    this.bus.announce(gameEventRead, serverId, event);
  }

  @Handles(tokenRevoked)
  endFor({ id }: InputOf<typeof tokenRevoked>): void {
    for (const [response, { tokenId, signInId }] of this.open) if (tokenId === id || signInId === id) response.end();
  }

  endAll(): void {
    for (const response of this.open.keys()) response.end();
  }
}
