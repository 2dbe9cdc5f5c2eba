import { HOUSE } from '@lodewright/e2e/designs';
import { HostedServer } from '@lodewright/e2e/hosted-server';
import { until } from '@lodewright/e2e/until';
import { atMost, type Figure, median } from './figure.ts';

const DELAY_MS = 50;
const ROUNDS = 3;
/** From before `strict` and from after, running and paused. */
const SERVERS = [
  { version: '1.21.4', pause: 0 },
  { version: '1.21.11', pause: 0 },
  { version: '1.21.11', pause: 1 },
];

interface Cost {
  seconds: number;
  commands: number;
}

/** Each step's cost in one round, at a place where nothing is loaded. */
async function round({ stack, relay, game }: HostedServer, x: number): Promise<Record<string, Cost>> {
  const costs: Record<string, Cost> = {};
  const released = (): Promise<unknown> =>
    until('our chunks to be released', async () => (await game.console('forceload query')).includes('No force'));
  const time = async (step: string, tool: string, input: object, expected: object): Promise<void> => {
    await released();
    const [mark, start] = [relay.commands.length, performance.now()];
    const result = await stack.tool(tool, input);
    costs[step] = { seconds: (performance.now() - start) / 1000, commands: relay.commands.length - mark };
    if (Object.entries(expected).some(([key, value]) => result[key] !== value))
      throw new Error(`${step}: ${JSON.stringify(result)}`);
  };
  const mark = relay.commands.length;
  await time('setblock', 'run_console_command', { command: `setblock ${x + 40} -60 40 stone` }, { undoable: true });
  await released();
  costs.released = { seconds: 0, commands: relay.commands.length - mark };

  const [from, to] = [
    { x: x + 10, y: -61, z: 10 },
    { x: x + 19, y: -56, z: 19 },
  ];
  await time('house', 'build_structure', { ...HOUSE, origin: from }, { status: 'done' });
  const scan = { from, to, find: ['oak_planks', 'glass', 'oak_door'], waitSeconds: 45 };
  await time('scan', 'scan_blocks', scan, { notes: undefined });
  await time('undo', 'undo', {}, { status: 'done', spared: 0 });
  await stack.tool('build_structure', { ...HOUSE, origin: from });
  await released();
  await game.console(`forceload add ${from.x} ${from.z} ${to.x + 1} ${to.z + 1}`);
  await game.console(`setblock ${x + 15} -60 15 torch`);
  await game.console('forceload remove all');
  await time('undo after a torch', 'undo', {}, { status: 'done', spared: 1 });
  return costs;
}

/** Edits on a server that is empty, 100 ms away, and reached by RCON alone. */
export async function benchDistant(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { version, pause } of SERVERS) {
    const server = version + (pause ? ', paused' : '');
    const hosted = await HostedServer.start(version, {
      properties: `pause-when-empty-seconds=${pause}`,
      delayMs: DELAY_MS,
    });
    try {
      await hosted.stack.tool('run_console_command', { command: 'setblock 0 -60 0 stone' });
      const rounds: Record<string, Cost>[] = [];
      for (let index = 1; index <= ROUNDS; index++) rounds.push(await round(hosted, index * 1024));
      const of = (step: string, key: keyof Cost): number => median(rounds.map((costs) => costs[step]?.[key] ?? NaN));
      const timed = (step: string, name: string, limit: number): Figure =>
        atMost(`${server}: ${name}, ${of(step, 'commands')} commands`, of(step, 'seconds'), 's', limit);
      figures.push(
        atMost(`${server}: one setblock, undoable`, of('setblock', 'commands'), 'commands', 8),
        { name: '  until its answer', value: of('setblock', 'seconds'), unit: 's' },
        {
          name: '  with the release of its chunks a second later',
          value: of('released', 'commands'),
          unit: 'commands',
        },
        timed('house', 'a house', 4),
        timed('scan', 'a whole scan for three kinds', 5),
        timed('undo', 'its undo', 3),
        timed('undo after a torch', 'its undo after a torch', 3),
      );
    } finally {
      await hosted.stop();
    }
  }
  return figures;
}
