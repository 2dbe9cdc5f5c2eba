import { BOT } from '@lodewright/e2e/arena';
import { atLeast, atMost, type Figure, median, type Scale } from '../figure.ts';
import { SavedLand } from './saved-land.ts';
import { STOCK, StockBot } from './stock-bot.ts';
import { playTrials, type Series } from './trials.ts';
import type { Point, World } from './worlds.ts';

const SIZES = {
  whole: { series: 10, each: 5, length: 200, limitMs: 180_000 },
  quick: { series: 4, each: 1, length: 100, limitMs: 60_000 },
};
/** From the target's middle. Both bots are asked for a range of one block. */
const ARRIVED = 3;
const GOLDEN_ANGLE = 2.39996;
const SEEDS = 5;

interface Trip {
  start: Point;
  target: Omit<Point, 'y'>;
}

interface Outcome {
  claimed: boolean;
  arrived: boolean;
  seconds: number;
  cause?: string;
}

type Outcomes = Record<'ours' | 'stock', Outcome>;

/** From the first dry spot on a line that the seed and the trip's number fix. */
async function seededTrip(world: World, stock: StockBot, seed: number, number: number, length: number): Promise<Trip> {
  await world.game.console(`gamemode spectator ${STOCK}`);
  const angle = GOLDEN_ANGLE * (seed * 10 + number);
  for (let step = 0; ; step++) {
    const [x, z] = [number * 600 + step * 7, seed * 100];
    await world.game.console(`tp ${STOCK} ${x} 200 ${z}`);
    const y = await stock.ask('ground', { x, z });
    const target = { x: Math.round(x + length * Math.cos(angle)), z: Math.round(z + length * Math.sin(angle)) };
    if (y !== null) return { start: { x, y, z }, target };
  }
}

async function runTrip(
  world: World,
  stock: StockBot,
  { start, target: { x, z } }: Trip,
  limitMs: number,
): Promise<Outcomes> {
  await Promise.all([BOT, STOCK].map((name) => world.place(name, start)));
  const judge = async (name: string, travel: () => Promise<Pick<Outcome, 'claimed' | 'cause'>>): Promise<Outcome> => {
    const began = performance.now();
    const claim = await travel();
    const end = await world.positionOf(name);
    const arrived = Math.hypot(end.x - x - 0.5, end.z - z - 0.5) <= ARRIVED;
    return { ...claim, arrived, seconds: Math.round((performance.now() - began) / 1000) };
  };
  const [ours, theirs] = await Promise.all([
    judge(BOT, async () => {
      const { status, error } = await world.job('travel_to', { x, z }, limitMs);
      return { claimed: status === 'done', cause: error?.message };
    }),
    judge(STOCK, async () => ({ claimed: await stock.ask('travel', { x, z, limitMs }).catch(() => false) })),
  ]);
  return { ours, stock: theirs };
}

/** Both bots set out together, empty-handed, and the server says where each ends. With `WORLDS`, on those. */
export async function benchTrips({ quick }: Scale): Promise<Figure[]> {
  const { series, each, length, limitMs } = SIZES[quick ? 'quick' : 'whole'];
  const lands = SavedLand.fromEnvironment();
  const worlds = lands.length || SEEDS;
  const all = Array.from({ length: series }, (_, index): Series<Outcomes> => {
    const [land, seed] = [lands[index % worlds], 1 + (index % worlds)];
    const numbers = Array.from({ length: each }, (_, offset) => Math.floor(index / worlds) * each + offset);
    let stock: StockBot | undefined;
    const trials = numbers.map((number) => ({
      name: `${land?.name ?? `seed ${seed}`}, trip ${number}`,
      async play(world: World): Promise<Outcomes> {
        await world.pacify();
        // One that was kicked or has crashed is replaced, so that only the trip counts against it.
        if (!stock?.isRunning) stock = await StockBot.join(world);
        const trip = land ? land.trip(number, length) : await seededTrip(world, stock, seed, number, length);
        return runTrip(world, stock, trip, limitMs);
      },
    }));
    return { source: land ? { folder: land.folder } : seed, trials };
  });
  const outcomes = await playTrials(quick ? 'trips-quick' : 'trips', all);
  const [ours, theirs] = [outcomes.map(({ ours }) => ours), outcomes.map(({ stock }) => stock)];
  const arrivals = (all: Outcome[]): Outcome[] => all.filter(({ arrived }) => arrived);
  const falseArrivals = (all: Outcome[]): number => all.filter(({ claimed, arrived }) => claimed && !arrived).length;
  const time = (all: Outcome[]): number => median(arrivals(all).map(({ seconds }) => seconds));
  return [
    atLeast(
      `Trips of ${length} blocks that arrive, of ${ours.length}`,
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
