import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Gauge, register } from 'prom-client';
import { inBackground, StartError } from './failures.ts';
import { log } from './log.ts';

/** With Node's 511, the kernel resets some of a crowd's connections before they can be told to try again. */
const BACKLOG = 4_096;

function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

export async function sendMetrics(response: ServerResponse): Promise<void> {
  response.writeHead(200, { 'content-type': register.contentType }).end(await register.metrics());
}

/** A service's HTTP port. It opens first of all, so that `/healthz` answers while the service waits for the rest. */
export class HealthServer {
  /** Names what the service still waits for. It is ready when that is nothing. */
  waitingFor: () => string[] | Promise<string[]> = () => ['start'];
  /** The gateway's routes. They serve `/metrics` too, since on that port it needs a token. */
  routes: RequestListener | null = null;

  // Longer than the minute for which proxies keep a connection, so that none sends on one that we are closing.
  private readonly server: Server = createServer({ keepAliveTimeout: 75_000 }, (request, response) =>
    this.route(request, response),
  );

  constructor(private readonly servesMetrics: boolean) {}

  async listen({ host, port }: { host: string; port: number }, setting: string): Promise<void> {
    try {
      await once(this.server.listen({ port, host, backlog: BACKLOG }), 'listening');
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      const cause = code === 'EADDRINUSE' ? 'another program uses that port' : code;
      throw new StartError(`Cannot listen on ${host}:${port}: ${cause}. Change ${setting}.host or ${setting}.port.`);
    }
    log.info({ host, port: (this.server.address() as AddressInfo).port }, 'Listening');
  }

  exportReadiness(): void {
    const collect = async (): Promise<void> => {
      // A Postgres that hangs must not cost the whole scrape.
      const waitingFor = await Promise.race([this.waitingFor(), sleep(2_000, ['time'], { ref: false })]);
      ready.set(waitingFor.length === 0 ? 1 : 0);
    };
    const ready = new Gauge({ name: 'lodewright_ready', help: '1 while /readyz answers 200', collect });
  }

  /** Takes no new connections, and waits for the requests under way. */
  async close(): Promise<void> {
    const closeIdle = setInterval(() => this.server.closeIdleConnections(), 20);
    await new Promise((resolve) => this.server.close(resolve));
    clearInterval(closeIdle);
  }

  private route(request: IncomingMessage, response: ServerResponse): void {
    const path = request.url?.split('?')[0];
    if (path === '/healthz') sendJson(response, 200, { status: 'ok' });
    else if (path === '/readyz') inBackground('answer /readyz', this.sendReadiness(response));
    else if (this.routes) this.routes(request, response);
    else if (!this.servesMetrics) sendJson(response, 503, { code: 'unavailable', detail: 'The gateway is starting.' });
    else if (path === '/metrics') inBackground('answer /metrics', sendMetrics(response));
    else sendJson(response, 404, { code: 'not_found', detail: 'This port serves /healthz, /readyz and /metrics.' });
  }

  private async sendReadiness(response: ServerResponse): Promise<void> {
    const waitingFor = await this.waitingFor();
    if (waitingFor.length === 0) sendJson(response, 200, { status: 'ready' });
    else sendJson(response, 503, { status: 'not ready', waitingFor });
  }
}
