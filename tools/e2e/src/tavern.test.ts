// With TAVERN_WORLD set to a saved world's folder, the conversation is held there. With PICTURES, the pictures are saved.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { imagesIn } from './rig/model-rules.ts';
import { calls, says, turn } from './rig/model.ts';
import { CLI, Stack } from './rig/stack.ts';
import { box, tavern } from './rig/tavern.ts';
import { until } from './rig/until.ts';

const [BUILD, YES, TALLER, UNDO] = [
  'build a tavern over there, with its door toward me',
  'yes',
  'make it taller',
  'undo that',
];
/** The tavern's door is in its south wall. These turn it toward somebody who faces this way. */
const ROTATIONS = { north: 0, east: 90, south: 180, west: 270 };
const pointIn = (text, pattern) => {
  const [x, y, z] = pattern.exec(text).slice(1).map(Number);
  return { x, y, z };
};
const moved = ({ x, y, z }, east, up, south) => ({ x: x + east, y: y + up, z: z + south });
const spelled = ({ x, y, z }) => `${x} ${y} ${z}`;

/** On a foundation, with steps down from its porch. */
const design = (height) => [
  box('cobblestone', [0, -4, 0], [10, -1, 8]),
  ...tavern(height).shapes,
  box('air', [4, 1, 9], [6, 3, 12]),
  ...[0, 1, 2].flatMap((step) => [box('cobblestone', [4, -4, 9 + step], [6, 0 - step, 9 + step])]),
];

it('builds a tavern where the player looks, asks, makes it taller and undoes that, across a restart', async () => {
  const world = process.env.TAVERN_WORLD;
  const stack = await (world ? Stack.onWorld(world) : Stack.start());
  onTestFinished(() => stack.stop());
  const { model } = stack;
  const opening = (prompt) => model.requestsFor(prompt)[0].messages[0].content[0].text;
  const has = async (at, block) => (await stack.console(`execute if block ${spelled(at)} ${block}`)) === 'Test passed';
  await stack.botJoined();
  let steve = await stack.join('Steve');
  await stack.console('difficulty peaceful');
  await stack.console('gamemode spectator Steve');
  // From above the trees, he looks down to the east.
  await stack.console('execute at Steve run tp Steve ~ ~18 ~ -90 40');
  await until('him to look down', async () => (await stack.tool('get_player', { player: 'Steve' })).pitch === 40);

  // The model knows only what it is sent.
  let plan;
  const target = () => pointIn(opening(BUILD), /They look at .*face of \w+ at (-?\d+) (-?\d+) (-?\d+)\./);
  model.on(
    BUILD,
    () =>
      turn(
        calls('survey_site', {
          from: moved(target(), -8, 0, -8),
          to: moved(target(), 8, 0, 8),
          footprint: { x: 9, z: 11 },
        }),
      ),
    ([{ best }]) => {
      const rotation = ROTATIONS[/facing (\w+)/.exec(opening(BUILD))[1]];
      return turn(
        calls('build_structure', { shapes: design(4), origin: moved(best.from, 8, 0, 0), rotation, dryRun: true }),
      );
    },
    ([dryRun]) => turn(calls('render_view', { planId: (plan = dryRun).planId, view: 'southwest' })),
    turn(says('The tavern needs some ground cleared. Shall I go on? [Yes] [No]')),
  );
  await steve.ask(`!agent ${BUILD}`, 'Your next line in chat is the answer');
  expect(plan).toMatchObject({ status: 'dry_run', warnings: [] });
  expect(imagesIn(model.requestsFor(BUILD).at(-1))).toHaveLength(1);
  const { from, to } = plan.bounds;
  const door = { x: to.x - 7, y: from.y + 5, z: from.z + 6 };
  const ridge = (height) => moved(door, 3, height + 4, 0);
  expect(await has(door, 'oak_door')).toBe(false);

  await stack.halt();
  await stack.launch([process.execPath, CLI, 'start', ...(world ? ['--world', world] : [])]);
  await stack.botJoined();
  steve = await stack.join('Steve');

  model.on(
    YES,
    () => turn(calls('build_structure', { planId: /Plan ([\w-]{36})/.exec(opening(YES))[1] })),
    turn(says('There it is.')),
  );
  await steve.ask(YES, '[Undo]');
  expect(opening(YES)).toContain('You replied: "The tavern needs some ground cleared. Shall I go on? [Yes] [No]"');
  expect([await has(door, 'oak_door[facing=east]'), await has(ridge(4), 'dark_oak_slab')]).toEqual([true, true]);
  expect(Math.max(Math.abs(target().x - door.x), Math.abs(target().z - door.z))).toBeLessThanOrEqual(8);
  const stands = pointIn(opening(BUILD), /They stand at (-?\d+) (-?\d+) (-?\d+)/);
  expect(stands.x).toBeLessThan(door.x);

  model.on(
    TALLER,
    () => {
      const [, editId] = /Edit ([\w-]{36}): build_structure from .* \(done, stands\)/.exec(opening(TALLER));
      const earlier = JSON.parse(new RegExp(`Design of edit ${editId}: (.*)`).exec(opening(TALLER))[1]);
      return turn(calls('build_structure', { ...earlier, shapes: design(7) }));
    },
    ([{ id }]) => turn(calls('render_view', { editId: id, view: 'southwest' })),
    turn(says('Three blocks taller.')),
  );
  await steve.ask(`!agent ${TALLER}`, '[Undo]');
  expect([await has(ridge(7), 'dark_oak_slab'), await has(ridge(4), 'dark_oak_slab')]).toEqual([true, false]);

  model.on(UNDO, turn(calls('undo_run')), ([{ undoneCount }]) => turn(says(`Took back ${undoneCount}.`)));
  await steve.ask(`!agent ${UNDO}`, 'Took back 1.');
  expect([
    await has(ridge(7), 'dark_oak_slab'),
    await has(ridge(4), 'dark_oak_slab'),
    await has(door, 'oak_door'),
  ]).toEqual([false, true, true]);
  expect(model.brokenRules).toEqual([]);

  const { png } = await stack.tool('render_view', {
    from: moved(from, -7, 0, -7),
    to: moved(to, 7, 6, 7),
    view: 'southwest',
  });
  const pictures = {
    plan: imagesIn(model.requestsFor(BUILD).at(-1))[0],
    taller: imagesIn(model.requestsFor(TALLER).at(-1))[0],
    world: png,
  };
  for (const [name, picture] of Object.entries(process.env.PICTURES ? pictures : {}))
    writeFileSync(join(process.env.PICTURES, `${name}.png`), picture, 'base64');
}, 240_000);
