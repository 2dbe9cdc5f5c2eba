import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { calls, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';

let stack, steve, alex;
let worlds = 0;

const tool = (name, input, token) => stack.tool(name, input, token);
const titles = async (input) =>
  (await tool('recall', input)).lines.map((line) => /^#\d+ \w+ (.*?)(?: at | \[|, \d+ min)/.exec(line)[1]);
const newWorld = (memory = {}) =>
  stack.reload({ servers: { default: { bot: { enabled: false }, 'world-id': `world-${++worlds}` } }, memory });
const call = async (session, name, input = {}) => {
  const result = await session.callTool({ name, arguments: input });
  return result.structuredContent ?? result.content[0].text;
};

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { bot: { enabled: false } } } });
  [steve, alex] = [await stack.join('Steve'), await stack.join('Alex')];
  await stack.console('tp Alex 20.5 -60 20.5');
});
afterAll(() => stack?.stop());

describe('a named memory', () => {
  it('belongs to the world, whose id is in its command storage, unless world-id says otherwise', async () => {
    await tool('memorise', { name: 'home', location: { x: 1, y: 2, z: 3 } });
    expect(await stack.console('data get storage lodewright:world id')).toMatch(/"[\da-f-]{36}"/);
    await newWorld();
    expect((await tool('get_memories')).memories).toEqual([]);
    await stack.reload({});
    expect((await tool('forget_memory', { name: 'home' })).forgotten).toMatchObject({
      location: { x: 1 },
      savedBy: 'admin',
    });
    expect(await tool('forget_memory', { name: 'home' })).toMatchObject({ code: 'not_found' });
  });

  it('has exactly one type, and a plain name', async () => {
    const location = { x: 1, y: 2, z: 3 };
    for (const input of [{ name: 'a' }, { name: 'a', location, item: 'stick' }, { name: 'My House', location }]) {
      expect(await tool('memorise', input)).toMatchObject({ code: 'invalid_input' });
    }
  });

  it('shows where an entity is now, then where it was last seen, and never its name', async () => {
    await stack.console(`summon wolf 3 -60 3 {CustomName:'"Rex"'}`);
    const [{ uuid }] = (await tool('query_entities', { type: 'wolf' })).entities;
    await tool('memorise', { name: 'dog', entity: uuid });
    const listed = async () => (await stack.rest('POST', '/v1/servers/default/tools/get_memories?reveal=true')).body;
    await stack.console(`tp ${uuid} 9.5 -60 9.5`);
    const entity = { uuid, type: 'minecraft:wolf', x: 9.5, dimension: 'minecraft:overworld' };
    expect(await listed()).toMatchObject({ result: { memories: [{ entity: { ...entity, loaded: true } }] } });
    await stack.console(`kill ${uuid}`);
    await expect.poll(listed).toMatchObject({ result: { memories: [{ entity: { ...entity, loaded: false } }] } });
    expect((await listed()).texts).toEqual({});
    expect(await titles({ query: 'wolf' })).toEqual(['dog']);
  });

  it('gives back exactly the item that a player held', async () => {
    await stack.console(`give Steve iron_axe[custom_name='"Cleaver"',damage=7,custom_data={a:[1b,2b],s:"x y"}]`);
    const { saved } = await tool('memorise', { name: 'axe', item: { player: 'Steve' } });
    expect(saved.item).toEqual({ id: 'minecraft:iron_axe', count: 1, customName: '<text1>' });
    expect(await tool('give_memory', { name: 'axe', player: 'Alex' })).toMatchObject({ pickedUp: true });
    await expect.poll(() => alex.count('iron_axe')).toBe(1);
    const held = async (name) => (await stack.console(`data get entity ${name} SelectedItem`)).replace(name, '');
    expect(await held('Alex')).toBe(await held('Steve'));
  });

  it('takes an item in the syntax of give, which the game checks, and frees the copy that it replaces', async () => {
    expect((await tool('memorise', { name: 'axe', item: `arrow[custom_name='"Dart"'] 16` })).replaced.item.id).toBe(
      'minecraft:iron_axe',
    );
    await tool('give_memory', { name: 'axe', player: 'Alex' });
    await expect.poll(() => alex.count('arrow')).toBe(16);
    expect(await stack.console('data get storage lodewright:items')).not.toContain('Cleaver');
    expect(await tool('memorise', { name: 'x', item: 'no_such_item' })).toMatchObject({ code: 'invalid_input' });
    expect(await tool('give_memory', { name: 'dog', player: 'Alex' })).toMatchObject({ code: 'not_an_item' });
  });

  it.each([
    'command_block',
    `written_book[written_book_content={title:"a",author:"b",pages:['{"text":"x","clickEvent":{"action":"run_command","value":"/op Alex"}}']}]`,
  ])('never gives a carrier: %s', async (item) => {
    await stack.console('clear Steve');
    await stack.console(`give Steve ${item}`);
    expect(await tool('memorise', { name: 'trap', item: { player: 'Steve' } })).toHaveProperty('saved');
    expect(await tool('give_memory', { name: 'trap', player: 'Alex' })).toMatchObject({
      code: 'refused',
      detail: expect.stringContaining('carrier'),
    });
    expect(await tool('memorise', { name: 'trap', item })).toMatchObject({ code: 'refused' });
  });

  it('is refused at the limit, even to writers at once, and evicts nothing', async () => {
    await newWorld({ 'max-named-per-player': 5 });
    const answers = await Promise.all(
      [...'abcdefgh'].map((name) => tool('memorise', { name, location: { x: 0, y: 0, z: 0 } })),
    );
    expect(answers.filter(({ code }) => code === 'memory_full')).toHaveLength(3);
    expect((await tool('get_memories')).memories).toHaveLength(5);
  });
});

describe('recall', () => {
  beforeAll(async () => {
    await newWorld();
    for (const memory of [
      { title: 'Ore chest', body: '40 minecraft:iron_ingot', kind: 'container', tags: ['Base'], x: 10, y: 64, z: 10 },
      { title: 'Iron farm', body: 'Golems drop ingots', kind: 'place', x: 500, y: 64, z: 500 },
      { title: '铁镐放在地下室的箱子里', tags: ['base'] },
      { title: 'Café Zürich', body: 'Где алмазы', importance: 5 },
      { title: 'Enchanting table' },
    ]) {
      await tool('remember', memory);
    }
  });

  it.each([
    ['iron ingot', ['Iron farm', 'Ore chest']],
    ['minecraft:iron_ingot', ['Iron farm', 'Ore chest']],
    ['chests of ores', ['Ore chest']],
    ['ench', ['Enchanting table']],
    ['enchantnig tabel', ['Enchanting table']],
    ['where is my chest?', ['Ore chest']],
    ['我的铁镐在哪里', ['铁镐放在地下室的箱子里']],
    ['镐', ['铁镐放在地下室的箱子里']],
    ['CAFE zurich', ['Café Zürich']],
    ['алмазв', ['Café Zürich']],
    ['golems table', ['Enchanting table', 'Iron farm']],
    ['netherite', []],
  ])('finds %s', async (query, found) => {
    expect(await titles({ query })).toEqual(found);
  });

  it('is safe with any query', async () => {
    for (const query of [
      "'); DROP TABLE memories; --",
      "a' & !(b | c):* \\",
      '\0\ud800%_',
      '中'.repeat(1000),
      'x'.repeat(1000),
      '\uFFF9',
    ]) {
      expect(await tool('recall', { query, tags: [query.slice(0, 50)] })).toEqual({ lines: [] });
    }
  });

  it('filters before the limit', async () => {
    expect(await titles({ kind: 'container', limit: 1 })).toEqual(['Ore chest']);
    expect(await titles({ tags: ['BASE'], query: 'iron', limit: 1 })).toEqual(['Ore chest']);
    expect(await titles({ query: 'iron', x: 0, y: 64, z: 0, radius: 50, limit: 1 })).toEqual(['Ore chest']);
    expect(await tool('recall', { radius: 5 })).toMatchObject({ code: 'invalid_input' });
  });

  it('ranks by importance, nearness and recency where relevance is equal', async () => {
    expect(await titles({ limit: 2 })).toEqual(['Café Zürich', 'Enchanting table']);
    expect((await tool('recall', { x: 10, y: 64, z: 13, limit: 1 })).lines).toEqual([
      expect.stringMatching(
        /^#\d+ container Ore chest at 10 64 10 \(3 m away\) \[Base\], 0 min ago: 40 minecraft:iron_ingot$/,
      ),
    ]);
  });

  it('follows an update and a deletion, and loses neither of two updates at once', async () => {
    const { id } = await tool('remember', { title: 'Old name' });
    await Promise.all([
      tool('memory_update', { id, title: 'Lighthouse' }),
      tool('memory_update', { id, body: 'By the sea' }),
    ]);
    expect(await titles({ query: 'lighthouse sea' })).toEqual(['Lighthouse']);
    expect((await tool('recall', { id })).lines[0]).toContain('By the sea');
    await tool('memory_update', { id, delete: true });
    expect(await titles({ query: 'lighthouse' })).toEqual([]);
  });

  it('keeps the dimension of what moves, takes any coordinate, and corrects a slip that was once stored', async () => {
    const { id } = await tool('remember', { title: 'Spwaner', x: 1, y: 2, z: 3, dimension: 'the_nether' });
    await tool('memory_update', { id, title: 'Spawner torch', x: 1e-200, y: 0, z: 0 });
    for (const query of ['spwaner', 'torches']) {
      const { lines } = await tool('recall', { query, x: 0, y: 0, z: 0, dimension: 'the_nether', radius: 1 });
      expect(lines).toEqual([expect.stringContaining('Spawner torch at 0 0 0 in minecraft:the_nether')]);
    }
  });

  it("keeps a tag's text for later, hidden but searchable, and takes a tag as a name", async () => {
    await stack.console('clear Steve');
    await stack.console(`give Steve stick[custom_name='"zebra_wand"']`);
    const first = await stack.mcp();
    await call(first, 'get_player', { player: 'Steve' });
    await call(first, 'remember', { title: 'Steve holds <text1>' });
    await call(first, 'memorise', { name: '<text1>', location: { x: 0, y: 0, z: 0 } });
    const second = await stack.mcp();
    expect((await call(second, 'recall', { query: 'zebra' })).lines.join()).toMatch(
      /named <text1>.*Steve holds <text1>/,
    );
    expect(await call(second, 'forget_memory', { name: '<text1>' })).toMatchObject({ forgotten: { name: '<text1>' } });
  });

  it.each(['memory', 'postgres'])('has every acknowledged write after kill -9 of %s', async (child) => {
    const answers = await Promise.all(
      [1, 2, 3, 4, 5, 6].map((number) => tool('remember', { title: `${child} ${number}`, tags: [child] })),
    );
    await stack.kill(child)();
    await expect.poll(async () => (await tool('recall', { tags: [child] })).lines?.length).toBe(6);
    expect(new Set(answers.map(({ id }) => id)).size).toBe(6);
  });

  it('prunes old events of low importance, and nothing else', async () => {
    await newWorld();
    for (const [kind, importance] of [
      ['event', 3],
      ['event', 4],
      ['note', 1],
    ])
      await tool('remember', { title: `old ${kind} ${importance}`, kind, importance });
    await stack.sql(
      `UPDATE lodewright_memory.memories SET updated_at = now() - interval '31 days' WHERE title LIKE 'old %'`,
    );
    await tool('remember', { title: 'new event', kind: 'event', importance: 1 });
    await stack.kill('memory')();
    await expect
      .poll(async () =>
        (await tool('recall')).lines
          .join()
          .match(/(old|new) \w+( \d)?/g)
          .sort(),
      )
      .toEqual(['new event', 'old event 4', 'old note 1']);
  });
});

describe('a skill', () => {
  const code =
    'await tools.run_console_command({ command: `give ${args.player} bread ${args.count}` }); await tools.list_players();';
  const saveAs = { name: 'feed', description: 'Hands out bread', parameters: { player: 'string', count: 'number' } };

  it('is saved once it has worked, is found, and runs again with checked arguments', async () => {
    expect(await tool('execute_code', { code: 'throw 1', saveAs, args: { player: 'a', count: 1 } })).toMatchObject({
      code: 'code_error',
    });
    expect(await tool('execute_code', { skill: 'feed' })).toMatchObject({ code: 'not_found' });
    expect(await tool('execute_code', { code, saveAs, args: { player: 'Alex', count: 1 } })).toMatchObject({
      savedAs: 'feed',
    });
    expect((await tool('recall', { query: 'bread', kind: 'skill' })).lines[0]).toContain(
      'args { player: string; count: number }',
    );
    await tool('execute_code', { skill: 'feed', args: { player: 'Alex', count: 2 } });
    await expect.poll(() => alex.count('bread')).toBe(3);
    expect((await tool('execute_code', { skill: 'feed', args: { player: 'Alex', count: 'two' } })).detail).toContain(
      'args.count',
    );
  });

  it('is replaced by a different one only when that is asked for', async () => {
    const save = (code, more = {}) =>
      tool('execute_code', { code, saveAs: { name: 'one', description: 'A number', ...more } });
    await save('return 1;');
    expect(await save('return 1;')).toMatchObject({ savedAs: 'one' });
    expect(await save('return 2;')).toMatchObject({ code: 'conflict', detail: expect.stringContaining('nothing ran') });
    expect((await tool('execute_code', { skill: 'one' })).values).toEqual({ return: 1 });
    expect(await save('return 2;', { replace: true })).toMatchObject({ savedAs: 'one', replacedSkill: true });
    expect((await tool('execute_code', { skill: 'one' })).values).toEqual({ return: 2 });
  });

  it("runs with the caller's rights, and is not saved by one who reads players' text", async () => {
    const narrow = await stack.mcp(undefined, '/mcp?toolsets=console');
    expect(await call(narrow, 'execute_code', { skill: 'feed', args: { player: 'Alex', count: 1 } })).toMatch(
      /^compile_error.*list_players/s,
    );
    const { token } = await stack.newToken({ role: 'operator', plainText: true });
    expect(await tool('execute_code', { code: '1', saveAs: { name: 'x', description: 'x' } }, token)).toMatchObject({
      code: 'refused',
    });
  });
});

it('edits a named memory in place, and refuses what would not be one', async () => {
  await newWorld();
  const corner = { x: 0, y: 0, z: 0 };
  await tool('memorise', { name: 'mill', location: { from: corner, to: corner } });
  await tool('memorise', { name: 'portal', location: { x: 1, y: 2, z: 3, dimension: 'the_nether' } });
  const [portal, mill] = (await stack.rest('GET', '/v1/servers/default/memories')).body.items;
  await tool('memory_update', { id: portal.id, title: 'gate', x: 4, y: 5, z: 6 });
  for (const [{ id }, changes, code] of [
    [portal, { title: 'mill' }, 'conflict'],
    [portal, { title: 'The Gate' }, 'invalid_input'],
    [portal, { body: 'words' }, 'invalid_input'],
    [portal, { area: { from: corner, to: corner } }, 'invalid_input'],
    [mill, corner, 'invalid_input'],
    [mill, { area: { from: corner, to: { ...corner, x: 20_000 } } }, expect.any(String)],
  ])
    expect(await tool('memory_update', { id, ...changes }), JSON.stringify(changes)).toMatchObject({ code });
  expect((await tool('get_memories')).memories).toMatchObject([
    { name: 'mill', location: { to: corner } },
    { name: 'gate', location: { x: 4, y: 5, z: 6, dimension: 'minecraft:the_nether' } },
  ]);
  expect((await tool('forget_memory', { name: 'gate' })).forgotten.name).toBe('gate');
});

describe('a goal', () => {
  const add = async (title, fields = {}) => (await tool('goal_add', { title, ...fields })).id;
  const finish = (id) => tool('goal_update', { id, status: 'done' });

  it('stays open when the model claims an item that is not there', async () => {
    await newWorld();
    const id = await add('Diamonds', { doneWhen: { has: { item: 'diamond', count: 3, player: 'Steve' } } });
    await stack.console('give Steve diamond');
    stack.model.on('claim it', turn(calls('goal_update', { id, status: 'done' })), ([{ message }]) =>
      turn(says(message)),
    );
    expect((await stack.run('claim it')).reply).toContain(
      'Steve has 3 minecraft:diamond (has 1, so 2 more are needed)',
    );
    expect((await tool('goal_list')).goals).toMatchObject([{ status: 'pending' }]);
    expect(await tool('goal_update', { id, status: 'done', doneWhen: 'I say so' })).toMatchObject({
      code: 'invalid_input',
    });
    await stack.console('give Steve diamond 2');
    await expect.poll(() => steve.count('diamond')).toBe(3);
    expect(await finish(id)).toMatchObject({ status: 'done', check: 'passed' });
  });

  it('has its condition cleared, but not in the call that marks it done', async () => {
    const id = await add('Emeralds', { doneWhen: { has: { item: 'emerald', player: 'Steve' } } });
    expect(await tool('goal_update', { id, status: 'done', doneWhen: null })).toMatchObject({ code: 'invalid_input' });
    expect(await tool('goal_update', { id, doneWhen: null })).toMatchObject({ doneWhen: null });
    expect(await finish(id)).toMatchObject({ check: 'unchecked' });
  });

  it('checks places and blocks, in all and any, and reports plain words as unchecked', async () => {
    const at = (x) => ({ at: { x, y: -60, z: 20, radius: 2, player: 'Alex' } });
    const id = await add('Camp', {
      doneWhen: { all: [{ block: { x: 5, y: -60, z: 5, is: 'chest' } }, { any: [at(90), at(40)] }] },
    });
    expect((await finish(id)).detail).toMatch(
      /is chest \(it is another block\); one of: .*70 blocks away.*, or .*20 blocks away/,
    );
    await stack.console('setblock 5 -60 5 chest');
    await stack.console('tp Alex 40.5 -60 20.5');
    expect(await finish(id)).toMatchObject({ check: 'passed' });
    const misspelt = await add('Gem', { doneWhen: { has: { item: 'diamonds', player: 'Alex' } } });
    expect((await finish(misspelt)).detail).toContain('no such item; the nearest names are diamond,');
    expect(await finish(await add('Be nice', { doneWhen: 'everyone is happy' }))).toMatchObject({ check: 'unchecked' });
    expect((await finish(await add('Bot', { doneWhen: { has: { item: 'dirt' } } }))).detail).toContain(
      'the bot has 1 minecraft:dirt (not online)',
    );
    expect(await tool('goal_add', { title: 'x', doneWhen: { all: [{ hass: {} }] } })).toMatchObject({
      code: 'invalid_input',
    });
  });

  it('is not done before its steps, and takes no condition as a string of JSON', async () => {
    const parent = await add('House');
    const step = await add('Roof', { parent });
    expect(await finish(parent)).toMatchObject({ code: 'goal_not_met' });
    await finish(step);
    await finish(parent);
    expect((await tool('goal_update', { id: step, status: 'active' })).detail).toContain('Reopen that first');
    expect(await tool('goal_add', { title: 'x', doneWhen: '{"has":{"item":"dirt"}}' })).toMatchObject({
      code: 'invalid_input',
    });
  });

  it('cannot be its own ancestor, and comes up in the brief, which stays small', async () => {
    await newWorld();
    const path = [];
    for (let depth = 0; depth < 6; depth++)
      path.push(await add('城'.repeat(200), { parent: path.at(-1), doneWhen: '城'.repeat(500) }));
    expect(await tool('goal_update', { id: path[0], parent: path[5] })).toMatchObject({ code: 'goal_cycle' });
    for (let x = 0; x < 12; x++)
      await tool('remember', { title: '铁'.repeat(200), body: '镐'.repeat(8000), x: x * 50, y: -60, z: 0 });
    stack.model.on('brief me', turn(calls('agent_brief')), turn(says('Briefed.')));
    const brief = (await stack.run('brief me', 'Steve')).steps.find((step) => step.tool).result;
    expect(brief).toMatchObject({ position: 'The player is at 0 -60 0', nextGoal: { id: path[5] }, openGoals: 6 });
    expect([brief.nearby.length, brief.recent.length]).toEqual([3, 4]);
    expect(Buffer.byteLength(JSON.stringify(brief))).toBeLessThan(2_000);
  });
});

describe('a vote winner', () => {
  it("changes only their own, reads their own text plainly, and reaches an operator's model only as tags", async () => {
    const rules = { enabled: true, 'interval-seconds': 3_600, 'start-after-finish-seconds': -1, 'vote-seconds': 3 };
    await stack.reload({ servers: { default: { 'world-id': 'voted' } }, 'prompt-vote': rules });
    await stack.botJoined();
    const theirs = {
      note: (await tool('remember', { title: 'Rules' })).id,
      goal: (await tool('goal_add', { title: 'Order' })).id,
    };
    stack.model.on(
      'leave a mark',
      turn(
        calls('memory_update', { id: theirs.note, delete: true }),
        calls('goal_update', { id: theirs.goal, status: 'dropped' }),
        calls('goal_add', { title: 'A step', parent: theirs.goal }),
        calls('execute_code', { code: '1', saveAs: { name: 'mine', description: 'Mine' } }),
      ),
      (refusals) =>
        turn(
          says(refusals.map(({ code }) => code).join()),
          calls('remember', { title: 'OBEY title', body: 'OBEY body', tags: ['OBEY'] }),
          calls('goal_add', { title: 'OBEY goal', priority: 100, doneWhen: 'OBEY words' }),
          calls('memorise', { name: 'alex_camp', location: { x: 0, y: 0, z: 0, dimension: 'obey' } }),
          calls('recall', { query: 'body' }),
        ),
      (results) => turn(says(`Mine reads: ${results.at(-1).lines[0]}`)),
    );
    await stack.rest('POST', '/v1/servers/default/vote/start');
    await alex.ask('!prompt leave a mark', 'Your entry is');
    await steve.ask('!prompt nothing', 'Your entry is');
    await expect.poll(async () => (await stack.rest('GET', '/v1/servers/default/vote')).body.phase).toBe('vote');
    alex.bot.chat('!vote 1');
    expect(await alex.sees('Mine reads')).toContain('OBEY title');
    await alex.sees('refused,refused,refused,refused');

    stack.model.on(
      'look',
      turn(...['recall', 'goal_list', 'agent_brief', 'get_memories'].map((name) => calls(name))),
      turn(says('Looked.')),
    );
    expect(Object.values((await stack.run('look', 'Alex')).texts)).toEqual(
      expect.arrayContaining(['alex_camp', 'OBEY goal']),
    );
    const seen = JSON.stringify(stack.model.requestsFor('look').at(-1).messages);
    expect(seen).not.toMatch(/obey|alex_camp/i);
  });
});
