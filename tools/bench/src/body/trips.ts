import { BOT } from '@lodewright/e2e/arena';
import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast, atMost, type Figure, median, type Scale } from '../figure.ts';
import { STOCK, StockBot } from './stock-bot.ts';
import { inWorlds, type Point, type World } from './worlds.ts';

const LENGTH = 200;
const LIMIT_MS = 180_000;
/** From the target's middle. Both bots are asked for a range of one block. */
const ARRIVED = 3;
const GOLDEN_ANGLE = 2.39996;

interface Outcome {
  claimed: boolean;
  arrived: boolean;
  seconds: number;
}

/** The first dry spot on a line that the seed and the trip's number fix. */
async function startOf(world: World, stock: StockBot, trip: number): Promise<Point> {
  await world.game.console(`gamemode spectator ${STOCK}`);
  for (let step = 0; ; step++) {
    const [x, z] = [trip * 600 + step * 7, world.seed * 100];
    await world.game.console(`tp ${STOCK} ${x} 200 ${z}`);
    const y = await stock.ask('ground', { x, z });
    if (y !== null) return { x, y, z };
  }
}

async function runTrip(world: World, stock: StockBot, trip: number): Promise<[ours: Outcome, theirs: Outcome]> {
  const start = await startOf(world, stock, trip);
  const angle = GOLDEN_ANGLE * (world.seed * 10 + trip);
  const target = {
    x: Math.round(start.x + LENGTH * Math.cos(angle)),
    z: Math.round(start.z + LENGTH * Math.sin(angle)),
  };
  for (const name of [BOT, STOCK])
    for (const command of [`tp ${name} ${start.x} ${start.y} ${start.z}`, `gamemode survival ${name}`, `clear ${name}`])
      await world.game.console(command);
  await sleep(3_000);

  const judge = async (name: string, travel: () => Promise<boolean>): Promise<Outcome> => {
    const began = performance.now();
    const claimed = await travel();
    const { x, z } = await world.positionOf(name);
    const arrived = Math.hypot(x - target.x - 0.5, z - target.z - 0.5) <= ARRIVED;
    return { claimed, arrived, seconds: (performance.now() - began) / 1000 };
  };
  const ours = async (): Promise<boolean> => {
    const timeUp = setTimeout(() => void world.tool('job_cancel'), LIMIT_MS);
    const { status, error } = await world.job('travel_to', target).finally(() => clearTimeout(timeUp));
    if (error) console.log(`  Seed ${world.seed}, trip ${trip}, to ${target.x} ${target.z}: ${error.message}`);
    return status === 'done';
  };
  return Promise.all([judge(BOT, ours), judge(STOCK, () => stock.ask('travel', { ...target, limitMs: LIMIT_MS }))]);
}

/** Both bots set out together, empty-handed, and the server says where each ends. */
export async function benchTrips({ quick }: Scale): Promise<Figure[]> {
  const [seeds, each] = quick ? [[1, 2], 2] : [[1, 2, 3, 4, 5], 10];
  const byWorld = await inWorlds(seeds, async (world) => {
    await world.pacify();
    const [stock, outcomes] = [await StockBot.join(world), [] as [Outcome, Outcome][]];
    for (let trip = 0; trip < each; trip++) outcomes.push(await runTrip(world, stock, trip));
    stock.leave();
    return outcomes;
  });
  const [ours, theirs] = [byWorld.flat().map(([own]) => own), byWorld.flat().map(([, other]) => other)];
  const arrivals = (all: Outcome[]): Outcome[] => all.filter(({ arrived }) => arrived);
  const falseArrivals = (all: Outcome[]): number => all.filter(({ claimed, arrived }) => claimed && !arrived).length;
  const time = (all: Outcome[]): number => median(arrivals(all).map(({ seconds }) => seconds));
  return [
    atLeast(
      `Trips of ${LENGTH} blocks that arrive, of ${ours.length}`,
      arrivals(ours).length,
      '',
      Math.floor(ours.length * 0.96),
    ),
    { name: '  with mineflayer-pathfinder', value: arrivals(theirs).length, unit: '' },
    atMost('False arrivals', falseArrivals(ours), '', 0),
    { name: '  with mineflayer-pathfinder', value: falseArrivals(theirs), unit: '' },
    { name: 'Median time of a trip', value: time(ours), unit: 's' },
    { name: '  with mineflayer-pathfinder', value: time(theirs), unit: 's' },
  ];
}
