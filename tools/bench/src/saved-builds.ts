import { GARDEN_SPOTS, HOUSE_WITH_GARDEN } from '@lodewright/e2e/designs';
import { Dialect } from '@lodewright/e2e/dialect';
import { calls, says, turn } from '@lodewright/e2e/model';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { isAtLeast, type Point } from '@lodewright/minecraft';
import { basename, delimiter } from 'node:path';
import { type Figure, noneOf, type Scale } from './figure.ts';

/** The first version that pauses is 1.21.2, so an older world is also tried on this one. */
const PAUSING = '1.21.11';
const SITES = 8;
const SITE_DEPTH = 14;

/** One prompt builds a house with a hedge and a fountain, and another takes it back. It gives what went wrong. */
async function tryOn(folder: string, version?: string): Promise<{ version: string; faults: string[] }> {
  const stack = await Stack.onWorld(folder, {
    practice: { version },
    servers: { default: { bot: { enabled: false } } },
  });
  const running = stack.connection.practice.version;
  const faults: string[] = [];
  const demand = (holds: boolean, fault: string): unknown =>
    holds || faults.push(`${basename(folder)} on ${running}: ${fault}`);
  try {
    const dialect = new Dialect(stack);
    await dialect.setRule('randomTickSpeed', 0);
    await stack.console('difficulty peaceful');
    if (isAtLeast(running, '1.21.2'))
      await until('the pause', () => stack.log('practice-server').includes('pausing'), 300_000);
    const origin = await freeSite(stack, await siteAtSpawn(stack));
    const look = async (): Promise<string> => {
      const box = { from: moved(origin, [-2, -2, -2]), to: moved(origin, [21, 8, 11]) };
      const { layers, palette, unknown } = await stack.tool('scan_blocks', { ...box, draw: true });
      if (unknown !== 0) throw new Error(`${folder}: the land at its spawn cannot be read`);
      // Leaves measure their distance anew, whenever the world ticks.
      const blocks = new Map(Object.entries(palette as Record<string, string>));
      return [...(layers as string[][]).flat().join('')]
        .map((key) => blocks.get(key)?.replace(/distance=\d/, ''))
        .join();
    };
    const prompt = async (text: string, tool: string, input: object): Promise<void> => {
      let result = '';
      stack.model.on(
        text,
        turn(calls(tool, { ...input, waitSeconds: 45 })),
        (results) => ((result = JSON.stringify(results)), turn(says('Done.'))),
      );
      await stack.run(text);
      demand(result.includes('"status":"done"'), `"${text}" gave ${result}`);
    };
    const has = async (spot: readonly number[], block: string): Promise<boolean> => {
      const { x, y, z } = moved(origin, spot);
      return (await stack.console(`execute if block ${x} ${y} ${z} ${block}`)) === 'Test passed';
    };

    const before = await look();
    await prompt('build a house with a hedge and a fountain', 'build_structure', { ...HOUSE_WITH_GARDEN, origin });
    const built = await look();
    demand(
      ['oak_door', 'persistent=true', 'water'].every((part) => built.includes(part)) && built !== before,
      'it is not in the files',
    );
    await prompt('undo that', 'undo', {});
    demand((await look()) === before, 'the land is not as it was after the undo');

    await prompt('build it again', 'build_structure', { ...HOUSE_WITH_GARDEN, origin });
    await stack.join('Steve');
    await stack.console(`gamemode spectator Steve`);
    await until('the fountain', () => has(GARDEN_SPOTS.fall, 'water'), 60_000).catch(() =>
      demand(false, 'the fountain is still'),
    );
    demand(await has(GARDEN_SPOTS.hedge, 'oak_leaves[persistent=true]'), 'the hedge would decay');
    await prompt('undo that too', 'undo', {});
    demand(
      !(await has(GARDEN_SPOTS.spring, 'water')) && !(await has(GARDEN_SPOTS.hedge, 'oak_leaves[persistent=true]')),
      'the garden is left',
    );
    return { version: running, faults };
  } finally {
    await stack.stop();
  }
}

const moved = ({ x, y, z }: Point, [east = 0, up = 0, south = 0]: readonly number[]): Point => ({
  x: x + east,
  y: y + up,
  z: z + south,
});

/** The console stands at the spawn, and the floor goes in place of the ground there. */
async function siteAtSpawn(stack: Stack): Promise<Point> {
  await stack.console('forceload add ~ ~');
  const reply = await stack.console('setblock ~ ~60 ~ glass');
  await stack.console('setblock ~ ~60 ~ air');
  await stack.console('forceload remove ~ ~');
  await stack.console('save-all flush');
  const [x = NaN, y = NaN, z = NaN] = reply.match(/-?\d+/g)?.map(Number) ?? [];
  return { x: x + 3, y: y - 61, z: z + 3 };
}

/** The first site northwards where the house would destroy nobody's things. */
async function freeSite(stack: Stack, first: Point): Promise<Point> {
  for (let step = 0; step < SITES; step++) {
    const origin = moved(first, [0, 0, -SITE_DEPTH * step]);
    const dryRun = await stack.tool('build_structure', { ...HOUSE_WITH_GARDEN, origin, dryRun: true });
    if (dryRun.status === 'dry_run' && !JSON.stringify(dryRun).includes('It would not run')) return origin;
  }
  throw new Error(`None of ${SITES} sites near the spawn is free to build on`);
}

export async function benchSavedBuilds({ quick }: Scale): Promise<Figure[]> {
  const folders = (process.env.WORLDS ?? '').split(delimiter).filter(Boolean);
  if (folders.length === 0)
    console.log('saved-builds: skipped. Set WORLDS to the folders of worlds that the game saved.');
  // Side by side, since each waits a minute for its server to pause.
  const own = await Promise.all(folders.map((folder) => tryOn(folder, quick ? PAUSING : undefined)));
  const older = folders.filter((_, index) => !isAtLeast(own[index]?.version ?? PAUSING, '1.21.2'));
  const all = [...own, ...(await Promise.all(older.map((folder) => tryOn(folder, PAUSING))))];
  return all.length > 0
    ? noneOf(
        `Faults in ${all.length} builds and undos on saved worlds`,
        all.flatMap(({ faults }) => faults),
      )
    : [];
}
