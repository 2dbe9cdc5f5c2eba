import { BOT, type Job } from '@lodewright/e2e/arena';
import { until } from '@lodewright/e2e/until';
import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast, atMost, type Figure, median, percentile } from '../figure.ts';
import { STOCK, StockBot } from './stock-bot.ts';
import { inWorlds, type Point, type World } from './worlds.ts';

const [RADIUS, LIMIT] = [128, 500];
/** One that is everywhere deep down, one in patches, and one that this world lacks. */
const KINDS = ['deepslate_diamond_ore', 'clay', 'emerald_block'];
const CHUNKS_IN_VIEW = 250;
const RCON_SAMPLES = 1_000;

const keyOf = ({ x, y, z }: Point): string => `${x} ${y} ${z}`;

async function blockSearch(world: World): Promise<Figure[]> {
  const stock = await StockBot.join(world);
  const { x, y, z } = await world.positionOf();
  const from = { x: Math.floor(x), y: Math.floor(y), z: Math.floor(z) };
  await world.game.console(`tp ${STOCK} ${BOT}`);
  await until('the chunks', async () => (await stock.ask('chunks', undefined)) >= CHUNKS_IN_VIEW, 120_000);
  await sleep(5_000);

  const figures: Figure[] = [];
  let [missed, stockMissed] = [0, 0];
  for (const name of KINDS) {
    const times: number[] = [];
    let found: Point[] = [];
    for (let round = 0; round < 31; round++) {
      const start = performance.now();
      ({ blocks: found } = await world.tool<{ blocks: Point[] }>('find_blocks', {
        blocks: [name],
        radius: RADIUS,
        limit: LIMIT,
      }));
      times.push(performance.now() - start);
    }
    const search = { name, from, radius: RADIUS, limit: LIMIT };
    const [theirs, all] = [await stock.ask('findBlocks', search), await stock.ask('scan', search)];
    // Among blocks as far as the last, any may fill the list.
    const due = all.filter(({ distance }) => all.length < LIMIT || distance < (all.at(-1)?.distance ?? 0));
    const missing = (list: Point[]): number => due.filter((at) => !list.map(keyOf).includes(keyOf(at))).length;
    [missed, stockMissed] = [missed + missing(found), stockMissed + missing(theirs.found)];
    figures.push(
      { name: `find_blocks over REST, ${all.length} ${name}`, value: median(times), unit: 'ms' },
      { name: '  findBlocks', value: theirs.milliseconds, unit: 'ms' },
      atLeast('  faster by', theirs.milliseconds / median(times), 'times', 100),
    );
  }
  stock.leave();
  return [
    ...figures,
    atMost('Blocks of a plain scan that find_blocks missed', missed, '', 0),
    { name: '  that findBlocks missed', value: stockMissed, unit: '' },
  ];
}

/** The target is walled in by bedrock, so each search runs to its bound. The bot is sent again until enough is measured. */
async function rconDuringSearch(world: World): Promise<Figure[]> {
  const sample = async (): Promise<number> => {
    const times: number[] = [];
    while (times.length < RCON_SAMPLES) {
      const start = performance.now();
      await world.tool('list_players');
      times.push(performance.now() - start);
    }
    return percentile(times, 0.99);
  };
  const { x, y, z } = await world.positionOf();
  await world.game.console(`execute at ${BOT} run fill ~1 ~-1 ~-2 ~5 ~3 ~2 bedrock hollow`);
  await sample();
  const idle = await sample();
  let isOver = false;
  const searching = (async (): Promise<void> => {
    while (!isOver) await world.job('travel_to', { x: x + 3, y, z, range: 0 });
  })();
  const busy = await sample();
  isOver = true;
  await searching;

  const cancels: number[] = [];
  for (let round = 0; round < 10; round++) {
    await world.tool<Job>('travel_to', { x: x + 3, y, z, range: 0 });
    const start = performance.now();
    await world.tool('job_cancel');
    cancels.push(performance.now() - start);
  }
  return [
    { name: 'A tool over RCON, p99, bot idle', value: idle, unit: 'ms' },
    atMost('  during a path search', busy, 'ms', Math.round(2 * idle + 10)),
    atMost('job_cancel during a path search, slowest of 10', Math.max(...cancels), 'ms', 1_000),
  ];
}

export async function benchSenses(): Promise<Figure[]> {
  const [figures = []] = await inWorlds([1], async (world) => {
    await world.pacify();
    return [...(await blockSearch(world)), ...(await rconDuringSearch(world))];
  });
  return figures;
}
