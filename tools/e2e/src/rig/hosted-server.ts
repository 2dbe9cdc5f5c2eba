import { GameServer } from './game-server.ts';
import { MODEL_KEY } from './model.ts';
import { RconRelay } from './rcon-relay.ts';
import { Console } from './rcon.ts';
import { Stack } from './stack.ts';
import { until } from './until.ts';

interface Options {
  /** Lines of `server.properties`. */
  properties?: string;
  delayMs?: number;
  /** Laid over the server's settings. */
  settings?: (game: GameServer) => object;
  rcon?: object;
}

/** A flat world that the platform reaches through a relay. By default it has RCON alone: no folder and no bot. */
export class HostedServer {
  private constructor(
    readonly game: GameServer,
    readonly relay: RconRelay,
    readonly stack: Stack,
  ) {}

  static async start(
    version: string,
    { properties = '', delayMs = 0, settings, rcon }: Options = {},
  ): Promise<HostedServer> {
    const game = await GameServer.start(['--version', version, '--world', 'flat', '--operators', 'Steve'], properties);
    const relay = await RconRelay.start(game.rconPort);
    relay.delayMs = delayMs;
    const server = { host: '127.0.0.1', port: game.port, rcon: { port: relay.port, ...rcon }, bot: { enabled: false } };
    const stack = await Stack.start(
      { servers: { default: { ...server, ...settings?.(game) } } },
      {
        ANTHROPIC_API_KEY: MODEL_KEY,
        LODEWRIGHT_SERVERS__DEFAULT__RCON__PASSWORD: Console.details(game.directory).password,
      },
    );
    await until('RCON', async () => (await stack.link('rcon'))?.state === 'connected');
    return new HostedServer(game, relay, stack);
  }

  /** By the server's word. It loads the chunk for the test, and lets it go again. */
  async has(x: number, y: number, z: number, block: string): Promise<boolean> {
    const wasFree = (await this.game.console(`forceload add ${x} ${z}`)).startsWith('Marked');
    const reply = await this.game.console(`execute if block ${x} ${y} ${z} ${block}`);
    if (wasFree) await this.game.console(`forceload remove ${x} ${z}`);
    // The platform had forced the chunk, and has just let it go.
    if (reply.includes('not loaded')) return this.has(x, y, z, block);
    if (!reply.startsWith('Test')) throw new Error(reply);
    return reply === 'Test passed';
  }

  async stop(): Promise<void> {
    await this.stack.stop();
    this.relay.stop();
    await this.game.stop();
  }
}
