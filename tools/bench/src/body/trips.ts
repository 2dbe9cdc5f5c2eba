import { BOT } from '@lodewright/e2e/arena';
import { atLeast, atMost, type Figure, median, type Scale } from '../figure.ts';
import { SavedLand } from './saved-land.ts';
import { STOCK, StockBot } from './stock-bot.ts';
import { playTrials } from './trials.ts';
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

/** The player sets out empty-handed, and the server says where it ends. */
async function judge(
  world: World,
  player: string,
  { start, target }: Trip,
  travel: () => Promise<Pick<Outcome, 'claimed' | 'cause'>>,
): Promise<Outcome> {
  await world.place(player, start);
  const began = performance.now();
  const claim = await travel();
  const seconds = Math.round((performance.now() - began) / 1000);
  // A server on a busy machine may still have the last steps to read.
  await world.pass(20);
  const { x, z } = await world.positionOf(player);
  const arrived = Math.hypot(x - target.x - 0.5, z - target.z - 0.5) <= ARRIVED;
  return { ...claim, arrived, seconds };
}

/** Each bot has servers of its own, so that neither walks in the other's tunnels or waits for the other. */
function playTrips(player: string, quick: boolean): Promise<Outcome[]> {
  const { series, each, length, limitMs } = SIZES[quick ? 'quick' : 'whole'];
  const lands = SavedLand.fromEnvironment();
  const worlds = lands.length || SEEDS;
  const all = Array.from({ length: series }, (_, index) => {
    const [land, seed] = [lands[index % worlds], 1 + (index % worlds)];
    let joined: StockBot | undefined;
    // One that was kicked or has crashed is replaced, so that only the trip counts against it.
    const stockIn = async (world: World): Promise<StockBot> =>
      joined?.isRunning ? joined : (joined = await StockBot.join(world));
    const play = async (world: World, number: number): Promise<Outcome> => {
      await world.pacify();
      const trip = land
        ? land.trip(number, length)
        : await seededTrip(world, await stockIn(world), seed, number, length);
      const { x, z } = trip.target;
      if (player === STOCK) {
        const stock = await stockIn(world);
        return judge(world, STOCK, trip, async () => ({
          claimed: await stock.ask('travel', { x, z, limitMs }).catch(() => false),
        }));
      }
      return judge(world, BOT, trip, async () => {
        const { status, error } = await world.job('travel_to', { x, z }, limitMs);
        return { claimed: status === 'done', cause: error?.message };
      });
    };
    const trials = Array.from({ length: each }, (_, offset) => Math.floor(index / worlds) * each + offset).map(
      (number) => ({
        name: `${player}, ${land?.name ?? `seed ${seed}`}, trip ${number}`,
        play: (world: World) => play(world, number),
      }),
    );
    return { source: land ? { folder: land.folder } : seed, trials };
  });
  return playTrials(`trips-${player}${quick ? '-quick' : ''}`, all);
}

/** On five seeds, or on the saved worlds that `WORLDS` names. The quick form leaves the stock bot out. */
export async function benchTrips({ quick }: Scale): Promise<Figure[]> {
  const { length } = SIZES[quick ? 'quick' : 'whole'];
  const ours = await playTrips(BOT, quick);
  const theirs = quick ? [] : await playTrips(STOCK, quick);
  const stock = (value: number, unit = ''): Figure[] =>
    quick ? [] : [{ name: '  with mineflayer-pathfinder', value, unit }];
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
    ...stock(arrivals(theirs).length),
    atMost('False arrivals', falseArrivals(ours), '', 0),
    ...stock(falseArrivals(theirs)),
    { name: 'Median time of a trip', value: time(ours), unit: 's' },
    ...stock(time(theirs), 's'),
  ];
}
