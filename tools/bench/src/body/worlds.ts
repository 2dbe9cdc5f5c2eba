import { BOT, type Job, positionIn } from '@lodewright/e2e/arena';
import { GameServer } from '@lodewright/e2e/game-server';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** One seeded survival world, with its bot. */
export class World {
  constructor(
    readonly stack: Stack,
    readonly game: GameServer,
    readonly seed: number,
  ) {}

  async tool<Result>(name: string, input: object = {}): Promise<Result> {
    const { body } = await this.stack.rest('POST', `/v1/servers/seed-${this.seed}/tools/${name}`, input);
    if (!body.result) throw new Error(`${name}: ${JSON.stringify(body)}`);
    return body.result as Result;
  }

  async job(name: string, input: object): Promise<Job> {
    let job = await this.tool<Job>(name, { ...input, waitSeconds: 50 });
    while (job.status === 'running') job = await this.tool('job_status', { waitSeconds: 50 });
    return job;
  }

  /** By the server's word. */
  async positionOf(player = BOT): Promise<Point> {
    const [x = NaN, y = NaN, z = NaN] = positionIn(await this.game.console(`data get entity ${player} Pos`));
    return { x, y, z };
  }

  /** No night, monsters or hunger, which leaves only the walking. */
  async pacify(): Promise<void> {
    for (const command of ['difficulty peaceful', 'gamerule doDaylightCycle false']) await this.game.console(command);
  }
}

/** Runs some work in several worlds side by side, on one platform. */
export async function inWorlds<Result>(seeds: number[], work: (world: World) => Promise<Result>): Promise<Result[]> {
  const games = await Promise.all(seeds.map((seed) => GameServer.start(['--seed', String(seed)])));
  const servers = Object.fromEntries(games.map(({ directory }, index) => [`seed-${seeds[index]}`, { directory }]));
  const stack = await Stack.start({ servers });
  try {
    const worlds = games.map((game, index) => new World(stack, game, seeds[index] ?? 0));
    for (const world of worlds) await until('a bot', () => world.tool('get_self'), 120_000);
    return await Promise.all(worlds.map(work));
  } finally {
    await stack.stop();
    for (const game of games) await game.stop();
  }
}
