import { Console } from '@lodewright/e2e/rcon';
import { Stack } from '@lodewright/e2e/stack';
import { type Blueprint, expandBlueprint, printBlockState, printPoint } from '@lodewright/minecraft';
import { atMost, type Figure } from './figure.ts';

const [ROOMS, ROOM, STOREYS, STOREY] = [6, 9, 7, 5];
const SIDE = ROOMS * ROOM + 1;

/** Seven storeys of 36 rooms, with a doorway in each inner wall and a window in each outer one. */
function blockOfFlats(): Blueprint['layers'] {
  const keyAt = (x: number, y: number, z: number): string => {
    if (y % STOREY === 0) return 'f';
    const [onX, onZ] = [x % ROOM === 0, z % ROOM === 0];
    if (!onX && !onZ) return '.';
    const [across, along] = onX ? [x, z % ROOM] : [z, x % ROOM];
    if (across === 0 || across === SIDE - 1) return along >= 3 && along <= 6 && [2, 3].includes(y % STOREY) ? 'g' : '#';
    return along === 4 && y % STOREY <= 2 ? '.' : '#';
  };
  const range = (length: number): number[] => [...Array(length).keys()];
  return range(STOREYS * STOREY + 1).map((y) =>
    range(SIDE).map((z) =>
      range(SIDE)
        .map((x) => keyAt(x, y, z))
        .join(''),
    ),
  );
}

/** One structure through `build_structure`, with its copies for undo and its rests, and again by bare RCON. */
export async function benchBuild(): Promise<Figure[]> {
  const stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  try {
    const rcon = await Console.open(stack.connection.practice.directory);
    const blueprint = { palette: { '#': 'stone_bricks', f: 'oak_planks', g: 'glass' }, layers: blockOfFlats() };
    const sent = async (): Promise<number> => {
      const metrics = await (await fetch(`${stack.connection.health['mc-connector']}/metrics`)).text();
      return Number(/lodewright_rcon_command_seconds_count\{[^}]*"ok"[^}]*\} (\d+)/.exec(metrics)?.[1]);
    };
    const build = async (x: number): Promise<{ ms: number; commands: number }> => {
      const [before, start] = [await sent(), performance.now()];
      const result = await stack.tool('build_structure', {
        ...blueprint,
        origin: { x, y: -60, z: 0 },
        waitSeconds: 50,
      });
      if (result.status !== 'done') throw new Error(JSON.stringify(result));
      return { ms: performance.now() - start, commands: (await sent()) - before };
    };
    await build(1_024);
    const built = await build(256);

    const blocks = expandBlueprint({ ...blueprint, origin: { x: 384, y: -60, z: 0 } });
    await rcon.run('forceload add 256 0 450 60');
    const start = performance.now();
    for (const { block, ...point } of blocks) await rcon.run(`setblock ${printPoint(point)} ${printBlockState(block)}`);
    const singly = performance.now() - start;
    // The platform has let go of its chunks by now.
    await rcon.run('forceload add 256 0 450 60');
    for (let y = -60; y <= STOREYS * STOREY - 60; y++) {
      const reply = await rcon.run(`execute if blocks 256 ${y} 0 ${255 + SIDE} ${y} ${SIDE - 1} 384 ${y} 0 all`);
      if (!reply.startsWith('Test passed')) throw new Error(`The two builds differ at y ${y}: ${reply}`);
    }
    rcon.close();

    const speedUp = singly / built.ms;
    return [
      atMost(
        `Commands per 50 blocks, in a build of ${blocks.length}`,
        (built.commands * 50) / blocks.length,
        'commands',
        1,
      ),
      {
        name: 'build_structure against one setblock per block',
        value: speedUp,
        unit: 'times',
        target: 'at least 20',
        met: speedUp >= 20,
      },
      { name: '  build_structure, with copies for undo and rests', value: built.ms, unit: 'ms' },
      { name: '  one setblock per block, by bare RCON', value: singly, unit: 'ms' },
    ];
  } finally {
    await stack.stop();
  }
}
