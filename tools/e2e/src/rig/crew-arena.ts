import type { Job } from './arena.ts';
import { Stack } from './stack.ts';
import { until } from './until.ts';

const GROUND = -60;
const PLOT_WIDTH = 400;

type Counts = Record<string, number>;

/** A piece of a flat world, with some bots on it. */
export class Plot {
  constructor(
    readonly stack: Stack,
    readonly bots: string[],
    private readonly number: number,
  ) {}

  at(x: number, y: number, z: number): { x: number; y: number; z: number } {
    return { x: this.number * PLOT_WIDTH + x, y: GROUND + y, z };
  }

  /** Console commands in which `~ ~ ~` is the plot's middle. It returns the last reply. */
  async run(...commands: string[]): Promise<string> {
    const { x, y, z } = this.at(0, 0, 0);
    let reply = '';
    for (const command of commands) {
      reply = await this.stack.console(`execute positioned ${x} ${y} ${z} run ${command}`);
      if (/<--\[HERE\]|not loaded/.test(reply)) throw new Error(`${command}: ${reply}`);
    }
    return reply;
  }

  /** Builds, and waits until every bot has been sent all of it. */
  async build(...commands: string[]): Promise<void> {
    const allSee = async (count: number): Promise<boolean> => {
      const found = await Promise.all(
        this.bots.map((bot) => this.stack.tool('find_blocks', { bot, blocks: ['sponge'] })),
      );
      return found.every(({ blocks }) => (blocks as unknown[] | undefined)?.length === count);
    };
    await this.run(...commands, 'setblock ~ ~20 ~ sponge');
    await until('the bots to see the marker', () => allSee(1));
    await this.run('setblock ~ ~20 ~ air');
    await until('the marker to go', () => allSee(0));
  }

  /** One inventory for each bot, in order. */
  give(inventories: Counts[]): Promise<void> {
    const gifts = inventories.flatMap((items, index) =>
      Object.entries(items).flatMap(([item, count]) => (count > 0 ? `give ${this.bots[index]} ${item} ${count}` : [])),
    );
    return this.build(...gifts);
  }

  /** By the server's word. */
  async count(bot: string, item: string): Promise<number> {
    return Number(/Found (\d+)/.exec(await this.run(`clear ${bot} ${item} 0`))?.[1] ?? 0);
  }

  /** Starts a job, and cancels it if it has not ended by the deadline. */
  async job(name: string, input: object, deadline = Date.now() + 100_000): Promise<Job> {
    return this.endOf((await this.stack.tool(name, input)) as unknown as Job, deadline);
  }

  async endOf(job: Job, deadline = Date.now() + 100_000): Promise<Job> {
    while (job.status === 'running') {
      const waitSeconds = Math.min(20, (deadline - Date.now()) / 1000);
      const [tool, input] = waitSeconds > 0 ? ['job_status', { waitSeconds }] : ['job_cancel', {}];
      job = (await this.stack.tool(tool, { id: job.id, ...input })) as unknown as Job;
    }
    return job;
  }
}

/** The platform with several bots in a flat, peaceful world, by day. */
export class CrewArena {
  private plots = 0;

  private constructor(readonly stack: Stack) {}

  /** The first name is that of the setting `bot`. */
  static async start(
    [username, ...more]: string[],
    settings: Record<string, object> = {},
    env: Record<string, string> = {},
  ): Promise<CrewArena> {
    const servers = {
      default: { bot: { username, 'view-distance': 4 }, bots: more.map((name) => ({ username: name })) },
    };
    const stack = await Stack.start({ servers, gateway: { 'requests-per-minute': 1_000_000 }, ...settings }, env);
    for (const bot of [username, ...more])
      await until(`${bot} to join`, async () => (await stack.tool('get_self', { bot })).health, 120_000);
    for (const command of ['difficulty peaceful', 'time set day', 'gamerule doDaylightCycle false'])
      await stack.console(command);
    return new CrewArena(stack);
  }

  /** Puts these bots, empty-handed and three blocks apart, on a new plot. */
  async nextPlot(bots: string[]): Promise<Plot> {
    const plot = new Plot(this.stack, bots, ++this.plots);
    for (const [index, bot] of bots.entries()) {
      await this.stack.tool('job_cancel', { bot });
      await plot.run(`clear ${bot}`, `effect give ${bot} saturation 1 20`, `tp ${bot} ~ ~ ~${3 * index}`);
    }
    await until('the plot to load', async () =>
      (await plot.run('execute if loaded ~40 ~ ~40 if loaded ~-40 ~ ~-40')).includes('passed'),
    );
    await plot.build();
    return plot;
  }
}
