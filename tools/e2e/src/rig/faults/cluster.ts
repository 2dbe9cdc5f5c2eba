import { SERVICE_NAMES } from '@lodewright/contracts';
import { execFileSync } from 'node:child_process';
import { GameServer } from '../game-server.ts';
import { startLoadModel } from '../load-model.ts';
import { isReady, Replica } from '../replica.ts';
import { Stack } from '../stack.ts';
import { until } from '../until.ts';

/** One process that a fault can hit. */
export interface Member {
  pid(): number | undefined;
  url?: string;
}

/** Postgres is a tree of processes, and is frozen only if they all are. */
export function treeOf(pid: number): number[] {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid='], { encoding: 'utf8' }).trim().split('\n');
  const pairs = rows.map((row) => row.trim().split(/\s+/).map(Number));
  return [pid, ...pairs.flatMap(([own = 0, parent]) => (parent === pid ? [own] : []))];
}

/** Two of each service on one NATS, one Postgres and one game server, behind a balancer that follows `/readyz`. */
export class Cluster {
  /** Gateways that get no new request, as one does that is being replaced. */
  readonly withdrawn = new Set<string>();
  private ready: string[] = [];
  private turn = 0;
  private readonly prober = setInterval(() => void this.probe(), 250);

  private constructor(
    readonly stack: Stack,
    readonly game: GameServer,
    private readonly replicas: Map<string, Replica>,
  ) {}

  static async start(): Promise<Cluster> {
    const game = await GameServer.start(['--world', 'flat'], 'broadcast-rcon-to-ops=true');
    const stack = await Stack.start({
      servers: { default: { directory: game.directory, bot: { enabled: false } } },
      models: { agent: { 'base-url': (await startLoadModel()).url } },
      gateway: { 'requests-per-minute': 1_000_000 },
      'prompt-vote': { enabled: true },
    });
    const started = SERVICE_NAMES.map(async (name) => [name, await Replica.start(stack, name)] as const);
    const cluster = new Cluster(stack, game, new Map(await Promise.all(started)));
    await cluster.whole();
    return cluster;
  }

  membersOf(name: string): Member[] {
    if (name === 'game') return [{ pid: () => this.game.child.pid }];
    const first = { pid: () => this.stack.connection.pids[name], url: this.stack.connection.health[name] };
    const second = this.replicas.get(name);
    return second ? [first, { pid: () => second.child.pid, url: second.url }] : [first];
  }

  /** Of the two connectors, the one that is not the standby. */
  activeConnector(): Promise<Member> {
    return until('an active connector', async () => {
      for (const member of this.membersOf('mc-connector')) {
        const metrics = await (await fetch(`${member.url}/metrics`)).text();
        if (/^lodewright_connector_standby\S* 0$/m.test(metrics)) return member;
      }
      return undefined;
    });
  }

  /** Waits until every replica is ready. */
  async whole(): Promise<void> {
    const urls = SERVICE_NAMES.flatMap((name) => this.membersOf(name).map(({ url = '' }) => url));
    await until('every replica', async () => (await Promise.all(urls.map(isReady))).every(Boolean), 90_000);
    await this.probe();
  }

  /** Sends a request to the ready gateways in turn, whichever its address names. */
  readonly fetch = (address: string | URL, init?: RequestInit): Promise<Response> => {
    const ready = this.ready.filter((url) => !this.withdrawn.has(url));
    const { url, token } = this.stack.connection;
    const headers = new Headers(init?.headers);
    headers.set('authorization', `Bearer ${token}`);
    return fetch((ready[this.turn++ % ready.length] ?? url) + new URL(address, url).pathname, { ...init, headers });
  };

  async stop(): Promise<void> {
    clearInterval(this.prober);
    await Promise.all([...this.replicas.values()].map((replica) => replica.stop()));
    await this.stack.stop();
    await this.game.stop();
  }

  private async probe(): Promise<void> {
    const urls = this.membersOf('gateway').map(({ url = '' }) => url);
    const answers = await Promise.all(urls.map(isReady));
    this.ready = urls.filter((_, index) => answers[index]);
  }
}
