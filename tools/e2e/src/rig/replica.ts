import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { openSync } from 'node:fs';
import { join } from 'node:path';
import { freePorts } from './game-server.ts';
import { MODEL_KEY } from './model.ts';
import { natsAccess } from './nats-access.ts';
import { cleanEnvironment, CLI, type Stack } from './stack.ts';
import { until } from './until.ts';

const RESTART_MS = 500;

export const isReady = (url: string): Promise<boolean> =>
  fetch(`${url}/readyz`, { signal: AbortSignal.timeout(1_000) }).then(
    async (response) => (await response.text(), response.ok),
    () => false,
  );

/** One more process of a service, beside the launcher's. It is started again when it ends, as a cluster would do. */
export class Replica {
  child!: ChildProcess;
  private stopped = false;

  private constructor(
    readonly url: string,
    private readonly launch: () => ChildProcess,
  ) {
    this.keepUp();
  }

  static async start(stack: Stack, service: string, server = 'default'): Promise<Replica> {
    const [port] = await freePorts(1);
    const nats = natsAccess(stack, service === 'mc-connector' ? `${service}-${server}` : service);
    const postgres = await stack.database();
    await postgres.end();
    const env = {
      ...cleanEnvironment(),
      NATS_URL: nats.servers,
      NATS_USER: nats.user,
      NATS_PASSWORD: nats.pass,
      DATABASE_URL: `postgres://${postgres.user}:${postgres.password}@127.0.0.1:${postgres.port}/postgres`,
      LODEWRIGHT_CONFIG: stack.settingsFile,
      LODEWRIGHT_SERVER: server,
      LODEWRIGHT_GATEWAY__PORT: String(port),
      LODEWRIGHT_HEALTH__PORT: String(port),
      ANTHROPIC_API_KEY: MODEL_KEY,
    };
    const log = openSync(join(stack.dataDir, 'logs', `${service}-replica.log`), 'a');
    const replica = new Replica(`http://127.0.0.1:${port}`, () =>
      spawn(process.execPath, [CLI, 'service', service], { env, stdio: ['ignore', log, log, 'ipc'] }),
    );
    await until(`a second ${service}`, () => isReady(replica.url), 60_000);
    return replica;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    if (this.child.kill('SIGKILL')) await once(this.child, 'exit');
  }

  private keepUp(): void {
    if (this.stopped) return;
    this.child = this.launch().on('exit', () => setTimeout(() => this.keepUp(), RESTART_MS));
  }
}
