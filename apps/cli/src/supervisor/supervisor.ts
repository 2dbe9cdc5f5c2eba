import { join } from 'node:path';
import { LogFile } from './log-file.ts';
import { type ChildSpec, SupervisedChild } from './supervised-child.ts';

/** Services stop first, since they need the backing programs to finish their work. */
const STOP_ORDER = ['service', 'backing', 'game'] as const;
type Tier = (typeof STOP_ORDER)[number];

/** All of the launcher's children, by name. */
export class Supervisor {
  private readonly children = new Map<string, { child: SupervisedChild; tier: Tier }>();
  private stopping = false;

  constructor(
    private readonly logFolder: string,
    private readonly say: (message: string) => void,
    private readonly pidsChanged: () => void,
  ) {}

  get pids(): Record<string, number> {
    return Object.fromEntries(
      [...this.children].flatMap(([name, { child }]) => (child.pid ? [[name, child.pid]] : [])),
    );
  }

  /** The caller starts the child that this returns. */
  add(spec: ChildSpec, tier: Tier): SupervisedChild {
    if (this.stopping) throw new Error(`${spec.name} was not started, because Lodewright is stopping.`);
    const say = (message: string): void => this.say(`[${spec.name}] ${message}`);
    // Windows allows no colon in a file's name.
    const log = new LogFile(join(this.logFolder, `${spec.name.replace(':', '-')}.log`), say);
    const child = new SupervisedChild(spec, log, { say, pidChanged: this.pidsChanged });
    this.children.set(spec.name, { child, tier });
    return child;
  }

  async remove(name: string): Promise<void> {
    await this.children.get(name)?.child.stop();
    this.children.delete(name);
  }

  async stop(): Promise<void> {
    this.stopping = true;
    for (const tier of STOP_ORDER) await Promise.all(this.inTier(tier).map((child) => child.stop()));
  }

  /**
   * Cuts a stop short. The backing programs hold the data, so they get a moment to save it. A game server gets
   * all its time, since a world that is cut off while it saves is damaged.
   */
  hurry(): void {
    for (const child of this.inTier('service')) child.kill();
    setTimeout(() => this.inTier('backing').forEach((child) => child.kill()), 2_000).unref();
  }

  private inTier(wanted: Tier): SupervisedChild[] {
    return [...this.children.values()].filter(({ tier }) => tier === wanted).map(({ child }) => child);
  }
}
