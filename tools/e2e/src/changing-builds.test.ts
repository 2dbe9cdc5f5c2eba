import { Vec3 } from 'vec3';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { SHORT_TAVERN } from './rig/designs.ts';
import { Dialect } from './rig/dialect.ts';
import { HostedServer } from './rig/hosted-server.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const at = (x, y, z) => ({ x, y, z });

const HUT = {
  palette: {
    '#': 'oak_planks',
    D: 'oak_door[facing=south,hinge=left]',
    s: 'oak_stairs[facing=east,half=top]',
    c: 'chest[facing=west]{Items:[{Slot:0b,id:"minecraft:diamond",count:7}]}',
    w: `oak_wall_sign[facing=west]{front_text:{messages:['"Hut"','""','""','""']}}`,
    t: 'wall_torch[facing=east]',
  },
  layers: [
    ['####', '####', '####'],
    ['#D##', '#.c#', '####'],
    ['#.##', '#tw#', '#ss#'],
  ],
};

let stack, steve;
let run = (command) => stack.console(command);
const done = async (name, input) => {
  const result = await stack.tool(name, input);
  expect(result).toMatchObject({ status: 'done' });
  return result;
};
const block = (x, y, z) => steve.bot.blockAt(new Vec3(x, y, z));
const is = async (x, y, z, text) =>
  expect(await run(`execute if block ${x} ${y} ${z} ${text}`), `${x} ${y} ${z} ${text}`).toContain('passed');
const none = async (selector) => expect(await run(`execute if entity ${selector}`)).toContain('failed');
/** The land from -16 to 15 is copied 100 to the east, and later compared with that. */
async function remember() {
  await run('clone -16 -62 -16 15 -50 15 100 -62 -16');
  // The door of the copy before this one has dropped.
  await run('kill @e[type=item,x=98,y=-64,z=-18,dx=36,dy=20,dz=36]');
}
const isAsRemembered = async () =>
  expect(await run('execute if blocks -16 -62 -16 15 -50 15 100 -62 -16 all')).toContain('passed');

async function clear() {
  await run('fill -16 -60 -16 15 -50 15 air');
  await run('kill @e[type=item]');
}

async function hutOnHill() {
  await clear();
  await run('fill -2 -60 -2 6 -59 6 stone');
  // The space is hillside within its box.
  const layers = HUT.layers.map((rows, y) => rows.map((row, z) => row + (y === 0 && z === 2 ? ' #' : '')));
  const hut = await done('build_structure', { ...HUT, layers, origin: at(0, -60, 0) });
  return hut.id;
}

describe('changing a build', () => {
  beforeAll(async () => {
    stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
    steve = await stack.join('Steve');
    await new Dialect(stack).setRule('randomTickSpeed', 0);
    await run('forceload add 100 -16 131 15');
    await run('tp Steve 20.5 -60 20.5');
    await until('the land', () => block(-16, -61, -16));
  });
  afterAll(() => stack?.stop());

  it("copies one edit's build without its hillside, turned, mirrored and in other wood", async () => {
    const editId = await hutOnHill();
    await remember();
    const copy = await done('transform_blocks', {
      editId,
      copyTo: at(-12, -60, -12),
      rotation: 90,
      mirror: 'x',
      swap: { oak: 'spruce' },
    });
    expect(copy.counts.map(({ block }) => block).join()).not.toMatch(/stone|oak/);
    await is(-12, -58, -9, 'spruce_stairs[facing=north,half=top]');
    await is(-10, -58, -8, 'spruce_door[facing=west,hinge=right,half=upper]');
    await is(-11, -59, -9, 'chest[facing=south]{Items:[{id:"minecraft:diamond",count:7}]}');
    await expect.poll(() => block(-11, -58, -9).getSignText?.()[0].trim()).toBe('Hut');
    await done('undo', {});
    await isAsRemembered();
    await done('undo', { editId });
  });

  it('swaps in place, and keeps every state, the sign and the door', async () => {
    const editId = await hutOnHill();
    await remember();
    expect(await stack.tool('transform_blocks', { editId, swap: { birch: 'oak' } })).toMatchObject({
      code: 'invalid_input',
    });
    const swapped = await done('transform_blocks', { editId, swap: { oak: 'birch', chest: 'barrel' } });
    expect(swapped.changed).toBe(35);
    await is(1, -58, 2, 'birch_stairs[facing=east,half=top]');
    await is(1, -59, 0, 'birch_door[facing=south,half=lower]');
    await is(2, -59, 1, 'barrel[facing=west]{Items:[{count:7}]}');
    await is(1, -58, 1, 'wall_torch');
    await expect
      .poll(() => [block(2, -58, 1).name, block(2, -58, 1).getSignText?.()[0].trim()])
      .toEqual(['birch_wall_sign', 'Hut']);
    await done('undo', {});
    await isAsRemembered();
    await none('@e[type=item]');
    await done('undo', { editId });
  });

  it('moves it with its item frame, gives the hill back, and undoes each step', async () => {
    const editId = await hutOnHill();
    await run('summon item_frame 1 -59 1 {Facing:5b,Item:{id:"minecraft:clock",count:1}}');
    await remember();
    const nudged = await done('transform_blocks', { editId, moveTo: at(1, -60, 0) });
    expect(await stack.tool('transform_blocks', { editId, rotation: 90 })).toMatchObject({ code: 'conflict' });
    await done('transform_blocks', { editId: nudged.id, moveTo: at(-12, -60, -12), rotation: 180 });
    expect(await run('execute if blocks -2 -60 -2 6 -58 6 -2 -60 -2 masked')).toContain('162');
    expect(await run('fill -2 -60 -2 6 -59 6 stone')).toBe('No blocks were filled');
    expect(await run('data get entity @e[type=item_frame,x=-8,y=-59,z=-11,dx=0,limit=1] Facing')).toContain('4b');
    await is(-9, -59, -11, 'chest{Items:[{count:7}]}');

    await run('data modify block -9 -59 -11 Items[0].count set value 1');
    expect(await stack.tool('undo', {})).toMatchObject({ code: 'container_changed' });
    await run('data modify block -9 -59 -11 Items[0].count set value 7');
    await done('undo', {});
    await done('undo', {});
    await isAsRemembered();
    await none('@e[type=item]');
    expect(await run('kill @e[type=item_frame,x=1,y=-59,z=1,dx=0]')).toBe('Killed Item Frame');
    await none('@e[type=item_frame]');
    await done('undo', { editId });
  });

  it('is as it was after four turns where it stands, and moves nothing that would be lost', async () => {
    await clear();
    let { id: editId } = await done('build_structure', { ...HUT, origin: at(0, -60, 0) });
    await remember();
    for (let turn = 0; turn < 4; turn++) ({ id: editId } = await done('transform_blocks', { editId, rotation: 90 }));
    await isAsRemembered();
    await run('setblock 0 -60 0 command_block');
    expect((await stack.tool('transform_blocks', { editId, moveTo: at(-9, -60, 0) })).detail).toContain(
      'command_block at 0 -60 0 would not arrive',
    );
    await clear();
  });

  it('builds a furnished tavern from under 1,500 bytes, and again from its scan', async () => {
    const input = { ...SHORT_TAVERN, origin: at(-14, -60, -14) };
    expect(Buffer.byteLength(JSON.stringify(input))).toBeLessThan(1_500);
    const { bounds } = await done('build_structure', input);
    await is(-9, -52, -11, 'dark_oak_slab');
    await none('@e[type=item]');
    const { palette, layers } = await stack.tool('scan_blocks', { from: bounds.from, to: bounds.to, draw: true });
    await done('build_structure', { palette, layers, origin: at(0, -60, 0) });
    expect(await run('execute if blocks -15 -60 -15 -3 -51 -7 0 -60 0 all')).toContain('passed');
    await stack.tool('undo', {});
    await stack.tool('undo', {});
  });

  it('lays a path over a mound and a pond, and a foundation down to the ground', () => followsTheGround());

  it("builds a script's canvas as one edit, and nothing of a script that fails", async () => {
    await clear();
    await remember();
    const code = `for (let x = -9; x <= 9; x++) for (let z = -9; z <= 9; z++) canvas.set(x, -60 + Math.abs(x + z) % 3, z, x < 0 ? 'glass' : 'stone');
      canvas.shape({ shape: 'hip', from: { x: -3, y: -56, z: -3 }, to: { x: 3, y: -56, z: 3 }, block: 'oak_stairs' });
      canvas.fill({ x: 0, y: -53, z: 0 }, { x: 0, y: -52, z: 0 }, canvas.get(-1, -59, 0) ?? 'dirt');`;
    expect(await stack.tool('execute_code', { code: `${code} throw new Error('no');` })).toMatchObject({
      code: 'code_error',
    });
    await stack.tool('execute_code', { code: `${code} await canvas.commit({ dryRun: true });` });
    await isAsRemembered();
    expect(await stack.tool('execute_code', { code })).toMatchObject({
      changeCount: 1,
      values: { canvas: { status: 'done', changed: 411 } },
    });
    await is(0, -53, 0, 'glass');
    await is(9, -60, 9, 'stone');
    await done('undo', {});
    await isAsRemembered();
    expect(
      (await stack.tool('execute_code', { code: "canvas.set(0, 0, 0, 'stone'); canvas.set(600, 0, 0, 'stone');" }))
        .detail,
    ).toContain('512 a side');
  });
});

async function followsTheGround() {
  await clear();
  for (const command of [
    'fill 2 -60 -3 4 -59 3 dirt',
    'fill 8 -62 -3 10 -61 3 water',
    'setblock 6 -60 0 poppy',
    'save-all flush',
  ])
    await run(command);
  await done('build_structure', {
    origin: at(0, -61, 0),
    shapes: [
      { shape: 'path', from: at(-2, 0, 0), to: at(13, 0, 0), block: 'cobblestone' },
      { shape: 'foundation', from: at(7, 5, 3), to: at(8, 5, 3), block: 'bricks' },
    ],
  });
  for (const [x, y, z, text] of [
    [-1, -61, 1, 'cobblestone'],
    [1, -60, 0, 'cobblestone'],
    [3, -59, -1, 'cobblestone'],
    [6, -61, 0, 'cobblestone'],
    [9, -60, 0, 'oak_planks'],
    [9, -61, 0, 'water'],
    [7, -60, 3, 'bricks'],
    [7, -61, 3, 'grass_block'],
    [8, -62, 3, 'bricks'],
  ])
    await is(x, y, z, text);
  await done('undo', {});
  await run('fill 8 -62 -3 10 -61 3 grass_block');
}

describe('with RCON alone', () => {
  let server;
  beforeAll(async () => {
    server = await HostedServer.start('1.21.11');
    ({ stack } = server);
    run = (command) => server.game.console(command);
    await run('forceload add -16 -16 15 15');
  });
  afterAll(() => server?.stop());

  it('reads a build by commands to turn it', async () => {
    await done('transform_blocks', { editId: await hutOnHill(), copyTo: at(-12, -60, -12), rotation: 180 });
    await is(-8, -58, -12, 'oak_stairs[facing=west,half=top]');
    await is(-9, -59, -11, 'chest[facing=east]{Items:[{count:7}]}');
  });

  it('finds the ground', () => followsTheGround());
});
