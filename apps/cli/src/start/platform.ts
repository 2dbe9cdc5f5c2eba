import { parseSettings } from '@lodewright/config';
import { SERVICE_NAMES } from '@lodewright/contracts';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Backing } from '../backing/backing.ts';
import { OwnNats } from '../backing/nats.ts';
import { preparePostgres } from '../backing/postgres.ts';
import { practiceServerSpec, practiceSettings, runningVersion, wantsPractice } from '../backing/practice-server.ts';
import { type Connection, removeConnection, writeConnection } from '../data-folder/connection.ts';
import { recordChildren } from '../data-folder/orphans.ts';
import { SettingsInForce } from '../data-folder/settings-in-force.ts';
import { freePort, localUrl } from '../ports.ts';
import { defaultCacheDir } from '../programs/cache.ts';
import type { SearchContext } from '../programs/program.ts';
import type { SupervisedChild } from '../supervisor/supervised-child.ts';
import { Supervisor } from '../supervisor/supervisor.ts';
import { dashboardLink, isRevoked, keptAdminToken, replaceAdminToken } from './admin-token.ts';
import { awaitServers } from './await-servers.ts';
import { DiskWatch, JETSTREAM_GAVE_UP } from './disk-watch.ts';
import type { Plan } from './plan.ts';
import { readyNotice } from './ready-notice.ts';
import { Services } from './services.ts';

export interface Terminal {
  say: (line: string) => void;
  warn: (line: string) => void;
}

/** Everything that one `lodewright start` runs, and the files that describe it. */
export class Platform {
  private readonly supervisor: Supervisor;
  private readonly disk: DiskWatch;
  private readonly settingsInForce: SettingsInForce;
  /** Null with `NATS_URL`, whose one user all services then share. */
  private readonly nats: OwnNats | null;
  private natsChild?: SupervisedChild;
  /** Null until all is ready, and again once it stops. */
  private connection: Connection | null = null;

  constructor(
    private readonly plan: Plan,
    /** The environment before the practice server was laid over it. */
    private readonly userEnv: NodeJS.ProcessEnv,
    private readonly terminal: Terminal,
    private readonly signal: AbortSignal,
  ) {
    this.supervisor = new Supervisor(join(plan.dataDir, 'logs'), terminal.warn, () => this.publishPids());
    this.disk = new DiskWatch(plan.dataDir, terminal.warn, () => {
      void this.natsChild?.startAgain();
      this.publishPids();
    });
    this.settingsInForce = new SettingsInForce(plan.dataDir);
    this.nats = plan.env.NATS_URL ? null : new OwnNats(plan.dataDir, Object.keys(plan.settings.servers));
  }

  async start(): Promise<void> {
    const { dataDir, practice, gameServer, settings, file } = this.plan;
    this.settingsInForce.write(file);
    let token = keptAdminToken(dataDir);
    const services = await this.startChildren(token);
    const url = localUrl(settings.gateway.host, settings.gateway.port);
    if (await isRevoked(url, token)) {
      this.terminal.warn(
        "The launcher's admin token was revoked, so a new one replaces it in admin-token and connection.json.",
      );
      token = replaceAdminToken(dataDir);
      await this.bringUp(await services.replaceGateway(token));
    }
    const connection: Connection = {
      url,
      token,
      pids: {},
      practice: practice && { port: practice.port, version: runningVersion(practice), directory: practice.directory },
      ...(gameServer && {
        server: {
          kind: gameServer.kind,
          port: gameServer.port,
          version: gameServer.version,
          directory: gameServer.directory,
        },
      }),
      health: services.health,
    };
    const servers = await awaitServers(connection, this.signal);
    const link = await dashboardLink(url, token);
    this.signal.throwIfAborted();
    this.followSettings(services);
    writeConnection(dataDir, { ...connection, pids: this.supervisor.pids });
    this.connection = connection;
    this.terminal.say(readyNotice(this.plan, connection.url, link, servers, process.uptime()));
  }

  async stop(): Promise<void> {
    this.connection = null;
    this.disk.stop();
    removeConnection(this.plan.dataDir);
    await this.supervisor.stop();
    this.settingsInForce.remove();
  }

  hurry(): void {
    this.supervisor.hurry();
  }

  /** Each child starts as soon as what it needs is there. */
  private async startChildren(adminToken: string): Promise<Services> {
    const { dataDir, settings } = this.plan;
    const [gameReady, backingReady] = [
      this.startGame(),
      Promise.all([
        this.startBacking('NATS_URL', this.nats?.prepare.bind(this.nats)),
        this.startBacking('DATABASE_URL', preparePostgres.bind(null, dataDir)),
      ]),
    ];
    const startServices = async (): Promise<Services> => {
      const [natsUrl, databaseUrl] = await backingReady;
      const services = new Services(
        this.plan,
        { dataDir, natsUrl, databaseUrl, adminToken },
        this.supervisor,
        this.nats,
      );
      await Promise.all([
        ...SERVICE_NAMES.filter((name) => name !== 'mc-connector').map(async (name) =>
          this.bringUp(await services.add(name)),
        ),
        ...Object.keys(settings.servers).map(async (server) => {
          // Until then, the practice server's folder has the last start's ports.
          if (server === 'default') await gameReady;
          await this.bringUp(await services.addConnector(server));
        }),
      ]);
      return services;
    };
    const [services] = await Promise.all([startServices(), gameReady]);
    return services;
  }

  private async startGame(): Promise<void> {
    const { practice, gameServer, settings, env } = this.plan;
    if (practice) await this.bringUp(this.supervisor.add(practiceServerSpec(practice, settings, env), 'backing'));
    if (!gameServer) return;
    await this.bringUp(this.supervisor.add(gameServer.spec, 'game'));
    await gameServer.afterStart();
  }

  private async startBacking(
    variable: string,
    prepare?: (port: number, context: SearchContext) => Promise<Backing>,
  ): Promise<string> {
    const { env } = this.plan;
    const { say } = this.terminal;
    if (env[variable] || !prepare) {
      say(`  using the server at ${variable}`);
      return env[variable] ?? '';
    }
    const context = { env, cacheDir: defaultCacheDir(env), usualFolders: true, say, signal: this.signal };
    const { spec, url } = await prepare(await freePort(), context);
    const child = this.supervisor.add(spec, 'backing');
    if (variable === 'NATS_URL') (this.natsChild = child).onLine(JETSTREAM_GAVE_UP, () => (this.disk.wasFull = true));
    await this.bringUp(child);
    return url;
  }

  private async bringUp(child: SupervisedChild): Promise<void> {
    await child.startAndWait(this.signal);
    this.terminal.say(`  ${child.name} is up`);
  }

  private followSettings(services: Services): void {
    const { say, warn } = this.terminal;
    let before = parseSettings(this.plan.file, this.userEnv);
    const follow = async (): Promise<void> => {
      if (this.signal.aborted) return;
      const file = this.settingsInForce.read();
      await services.follow(parseSettings(file, this.plan.env), say);
      const now = parseSettings(file, this.userEnv);
      if (wantsPractice(now) !== wantsPractice(before)) {
        warn('Changing between the practice server and another takes effect when Lodewright is started again.');
      } else if (this.plan.practice && !isDeepStrictEqual(practiceSettings(now), practiceSettings(before))) {
        warn("The practice server's new settings take effect when Lodewright is started again.");
      }
      before = now;
    };
    let queue = Promise.resolve();
    const enqueue = (): void => {
      queue = queue.then(follow).catch((error: Error) => warn(`Could not follow the new settings: ${error.message}`));
    };
    this.settingsInForce.watch(enqueue);
    // The gateway has been taking reloads since before the rest was ready.
    enqueue();
  }

  private publishPids(): void {
    const { pids } = this.supervisor;
    try {
      recordChildren(this.plan.dataDir, Object.values(pids));
      if (this.connection) writeConnection(this.plan.dataDir, { ...this.connection, pids });
    } catch (error) {
      this.terminal.warn(`Cannot write to the data folder: ${(error as Error).message}`);
    }
  }
}
