import type { Settings } from '@lodewright/config';
import { natsUserName, type ServiceName } from '@lodewright/contracts';
import type { OwnNats } from '../backing/nats.ts';
import { bundleOf } from '../service/bundles.ts';
import type { SupervisedChild } from '../supervisor/supervised-child.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { Launch } from '../supervisor/watchdog.ts';
import { getIfOk } from './local-request.ts';
import type { Plan } from './plan.ts';
import { freePort, localUrl } from '../ports.ts';
import { type Resources, serviceEnvironment } from './service-environment.ts';

/** The five services as children: one of each, and a connector for every server. */
export class Services {
  /** By child's name. */
  readonly health: Record<string, string> = {};
  /** The child's name for each server. */
  private readonly connectors = new Map<string, string>();
  private settings: Settings;

  constructor(
    private readonly plan: Plan,
    private readonly resources: Resources,
    private readonly supervisor: Supervisor,
    private readonly nats: OwnNats | null,
  ) {
    this.settings = plan.settings;
  }

  async add(service: ServiceName, name: string = service, own: NodeJS.ProcessEnv = {}): Promise<SupervisedChild> {
    const { gateway, health } = this.plan.settings;
    const section = service === 'gateway' ? 'gateway' : 'health';
    const { host, port } = section === 'gateway' ? gateway : { host: health.host, port: await freePort(health.host) };
    const url = localUrl(host, port);
    const args = [bundleOf(service)];
    const user = natsUserName(service, own.LODEWRIGHT_SERVER ?? null);
    const signIn = this.nats && { NATS_USER: user, NATS_PASSWORD: this.nats.passwordOf(user) };
    const environment = (): NodeJS.ProcessEnv => {
      const env: NodeJS.ProcessEnv = {
        ...serviceEnvironment(service, this.plan.env, this.settings, this.resources),
        ...signIn,
        ...own,
      };
      // A reload may have changed the address since. A restarted service must come back where its clients expect it.
      const [prefix, now] = [`LODEWRIGHT_${section.toUpperCase()}__`, this.settings[section]];
      if (now.host !== host) env[`${prefix}HOST`] = host;
      if (now.port !== port || this.plan.port !== undefined) env[`${prefix}PORT`] = String(port);
      return env;
    };
    const launch = (): Launch => ({ command: process.execPath, args, env: environment(), ipc: true });
    const isReady = async (): Promise<boolean> => (await getIfOk(`${url}/readyz`)) !== null;
    this.health[name] = url;
    return this.supervisor.add({ name, launch, isReady }, 'service');
  }

  /** The gateway reads its admin token only as it starts. The caller starts the child that this returns. */
  async replaceGateway(adminToken: string): Promise<SupervisedChild> {
    this.resources.adminToken = adminToken;
    await this.supervisor.remove('gateway');
    return this.add('gateway');
  }

  /** The plain name goes to the connector of `default`, or of the first server if there is no `default`. */
  addConnector(server: string): Promise<SupervisedChild> {
    const ids = Object.keys(this.settings.servers);
    const isFirst = server === (ids.includes('default') ? 'default' : ids[0]);
    const isPlain = isFirst && ![...this.connectors.values()].includes('mc-connector');
    const name = isPlain ? 'mc-connector' : `mc-connector:${server}`;
    this.connectors.set(server, name);
    return this.add('mc-connector', name, { LODEWRIGHT_SERVER: server });
  }

  /** Starts and stops connectors, so that each server of the new settings has one. */
  async follow(settings: Settings, say: (line: string) => void): Promise<void> {
    this.settings = settings;
    for (const [server, name] of this.connectors) {
      if (Object.hasOwn(settings.servers, server)) continue;
      say(`The server "${server}" has left the settings. Stopping its connector.`);
      this.connectors.delete(server);
      delete this.health[name];
      await this.supervisor.remove(name);
    }
    this.nats?.admit(Object.keys(settings.servers), this.supervisor.pids.nats);
    for (const server of Object.keys(settings.servers).filter((id) => !this.connectors.has(id))) {
      say(`The server "${server}" is new in the settings. Starting its connector.`);
      (await this.addConnector(server)).start();
    }
  }
}
