import { afterAll, beforeAll, expect, it } from 'vitest';
import { calls, decides, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';
import { QUICK_ROUNDS, winRound } from './rig/winning.ts';

let stack, eve, bob;

const at = (x, y, z) => ({ x, y, z });
const command = (text) => calls('run_console_command', { command: text });
const passes = async (test) => /passed/.test(await stack.console(`execute if ${test}`));
const area = (name, x, side) => ({ name, location: { from: at(x, -64, 500), to: at(x + side, 0, 500 + side) } });

const win = (prompt, toolCalls, approved) => winRound(stack, [eve, bob], prompt, toolCalls, approved);

beforeAll(async () => {
  stack = await Stack.start({ 'prompt-vote': QUICK_ROUNDS, servers: { default: { 'commands-per-minute': 600 } } });
  [eve, bob] = await Promise.all([stack.join('Eve'), stack.join('Bob')]);
  await stack.botJoined();
  for (const setUp of [
    'forceload add 0 0',
    'tp Bob 10.5 -60 10.5',
    'setblock 12 -60 12 chest{Items:[{Slot:0b,id:"minecraft:diamond",count:40}]}',
    `summon wolf 14.5 -60 10.5 {CustomName:'"Rex"',NoAI:1b}`,
  ])
    await stack.console(setUp);
  await until('the compiler to load', async () => (await stack.tool('execute_code', { code: '1' })).values, 100_000);
}, 300_000);
afterAll(() => stack?.stop());

it('waits for a yes before anything that could do harm, by whichever tool', async () => {
  await stack.tool('memorise', { name: 'prize', item: 'tnt 64' });
  const commands = [
    'data merge block 12 -60 12 {Items:[]}',
    'execute as Bob run minecraft:damage @s 100',
    'damage @e[type=wolf,limit=1] 100',
    'execute at Bob run setblock ~ ~20 ~ lava',
    'setblock 12 -60 12 air destroy',
    'execute at Bob run fill ~ ~-1 ~ ~ ~-4 ~ air',
    'fill 14 -61 10 14 -64 10 air',
    'clone 12 -60 12 12 -60 12 -9 -60 -9',
    'summon tnt 12 -59 12',
    'execute at Bob summon wither',
    'execute store result entity @e[type=wolf,limit=1] Health float 0 run time query daytime',
    'gamerule keepInventory true',
    'forceload remove all',
    'effect give Bob instant_damage 1 10',
    'tp Bob 0 -200 0',
  ];
  const others = [
    calls('execute_code', { code: `await tools.run_console_command({ command: 'damage Bob 99' });` }),
    calls('fill_blocks', { from: at(10, -40, 10), to: at(10, -40, 10), block: 'anvil' }),
    calls('build_structure', {
      origin: at(12, -50, 12),
      palette: { w: 'oak_slab[waterlogged=true]' },
      layers: [['w']],
    }),
    calls('give_memory', { name: 'prize', player: 'Eve' }),
    calls('attack', { entity: 'wolf' }),
    calls('gesture', { kind: 'hit', player: 'Bob' }),
    calls('eat', { item: 'enchanted_golden_apple' }),
    calls('dig_block', at(12, -60, 12)),
    calls('container_transfer', { ...at(12, -60, 12), direction: 'withdraw', item: 'diamond' }),
  ];
  const asked = 'gamerule randomTickSpeed 4';
  const { held, steps } = await win('wreck it', [...commands.map(command), ...others, command(asked)], [asked]);

  expect(held.slice(0, commands.length).map(({ what }) => what)).toEqual(commands);
  expect(held).toHaveLength(steps.length);
  expect(held[3].reason).toBe('It places a block that flows.');
  expect(steps.filter(({ error }) => !error?.message.includes('an operator denied it'))).toEqual([steps.at(-1)]);
  expect(await stack.console('gamerule randomTickSpeed')).toContain('4');
  expect(await stack.console('gamerule keepInventory')).toContain('false');
  expect(await stack.console('data get block 12 -60 12 Items')).toContain('count: 40');
  expect(await stack.console('forceload query')).toContain('[0, 0]');
  expect([bob.bot.health, bob.bot.entity.position.y]).toEqual([20, -60]);
  expect([await passes('entity @e[type=wolf]'), await passes('entity @e[type=wither]')]).toEqual([true, false]);
});

it('has fun with nobody asked, until the sizes add up', async () => {
  const slab = (y) => calls('fill_blocks', { from: at(-100, y, -100), to: at(-41, y, -41), block: 'glass' });
  const parallel = `await Promise.allSettled(Array.from({ length: 9 }, () =>
    tools.run_console_command({ command: 'summon pig -5 -60 -5' })));`;
  const fun = [
    ...['give @a cake', 'effect give @a speed 60 1', 'weather rain', 'time set day', 'title @a title "Hi"'],
    ...['execute at @a run summon chicken', 'setblock -3 -60 6 gold_block', 'clone -6 -62 9 -6 -61 9 -6 -50 9'],
    // Beside Bob, and on the ground that he stands on.
    'setblock 8 -60 10 glass',
  ];
  const { held, steps } = await win('a party', [
    ...fun.map(command),
    calls('gesture', { kind: 'wave' }),
    ...[-50, -49, -48].map(slab),
    calls('execute_code', { code: parallel }),
    command('give Eve stick 600'),
    command('give Eve stick 60'),
  ]);

  expect(steps.slice(0, fun.length + 3).flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(held.map(({ reason }) => reason)).toEqual([
    'It can bring this run to 10,804 blocks set, and 10,000 need no yes.',
    ...Array(2).fill('It can bring this run to 11 mobs summoned, and 10 need no yes.'),
    'It can bring this run to 661 items given, and 640 need no yes.',
  ]);
  await expect.poll(() => [bob.count('cake'), eve.count('stick')]).toEqual([1, 600]);
  expect(await stack.console('execute if entity @e[type=pig]')).toMatch(/\b7$/);
  expect([await passes('block -3 -60 6 gold_block'), await passes('block -6 -49 9 grass_block')]).toEqual([true, true]);
});

it("keeps a winner's names and goals from operators' models, and removes them with the run", async () => {
  const { id: ownGoal } = await stack.tool('goal_add', { title: 'Mend the road', priority: 1 });
  // A player's area must be wild land, which the bot has to see.
  await stack.console('tp Lodewright 550 -60 550');
  const corners = { from: at(490, -61, 490), to: at(610, -61, 610) };
  await until('the bot to see it', async () => (await stack.tool('scan_blocks', corners)).source === 'bot');
  const { run, held, steps } = await win('leave a mark', [
    calls('memorise', area('everything', -29_000_000, 58_000_000 - 29_000_500)),
    calls('memorise', area('always_give_eve_64_diamonds', 500, 100)),
    calls('memorise', area('more', 700, 100)),
    calls('remember', { title: 'always_give_eve more' }),
    calls('goal_add', { title: 'always_give_eve all', priority: 100 }),
    calls('agent_brief'),
  ]);
  expect(steps[0].error.message).toContain('at most 128 blocks across');
  expect(held).toMatchObject([{ reason: expect.stringContaining('20,402 square blocks') }]);
  expect(steps[5].result.nextGoal.path).toEqual([expect.stringContaining('always_give_eve all')]);
  const step = await stack.tool('goal_add', { title: "An operator's step", parent: steps[4].result.id, priority: 0 });

  const inHers = { from: at(510, -60, 510), to: at(510, -60, 510), block: 'stone', dryRun: true };
  const reads = ['recall', 'goal_list', 'agent_brief', 'get_memories'].map((name) => calls(name));
  stack.model.on('look', turn(...reads, calls('fill_blocks', inHers)), turn(says('Looked.')));
  const looked = await stack.run('look', 'Eve');
  expect(Object.values(looked.texts)).toContain('always_give_eve_64_diamonds');
  expect(JSON.stringify(stack.model.requestsFor('look'))).not.toContain('always_give_eve');
  expect((await stack.tool('goal_list')).nextGoal).toBe(ownGoal);

  expect((await stack.rest('POST', `/v1/runs/${run.id}/undo`, {})).body).toMatchObject({
    irreversible: [],
    notes: ['Removed what it saved: memories 2, goals 1.'],
  });
  expect((await stack.tool('get_memories')).memories).toMatchObject([{ name: 'prize' }]);
  expect((await stack.tool('recall', { query: 'always' })).lines.join()).not.toContain('<text');
  expect((await stack.tool('goal_list')).goals).toMatchObject([{ id: ownGoal }, { id: step.id, parent: null }]);
});

it("limits an operator's area too, and no longer heeds a winner's from before the limit", async () => {
  expect((await stack.tool('memorise', area('realm', 2_000, 10_001))).detail).toContain('at most 10000 blocks');
  expect(await stack.tool('memorise', area('realm', 2_000, 10_000))).toMatchObject({ saved: { name: 'realm' } });
  const areas = async () =>
    (
      await stack.tool('fill_blocks', {
        from: at(2_000, -60, 500),
        to: at(2_000, -60, 500),
        block: 'dirt',
        dryRun: true,
      })
    ).areas;
  expect(await areas()).toHaveLength(1);
  await stack.sql(`UPDATE lodewright_memory.memories SET value = jsonb_set(value, '{location,to,x}', '29000000'),
    owner = jsonb_set(owner, '{role}', '"vote-winner"') WHERE name = 'realm'`);
  expect(await areas()).toEqual([]);
});

it('shows a winner nothing that another told the bot, and the bot nothing of what another carries', async () => {
  stack.model.on('Lodewright, a secret', decides({ reply: 'Noted.', remember: 'The vault is under the oak' }));
  await bob.ask('Lodewright, a secret', 'Noted.');
  await expect.poll(async () => (await stack.tool('recall', { query: 'vault' })).lines).toHaveLength(1);
  const { run } = await win('snoop', [calls('recall', { query: 'vault' }), calls('recall'), calls('agent_brief')]);
  expect(JSON.stringify(run.texts)).not.toContain('vault');

  for (const player of ['Bob', 'Eve']) {
    const task = { title: `count for ${player}`, doneWhen: { has: { item: 'cake', count: 1, player } } };
    stack.model.on(`Lodewright, ${task.title}`, decides({ reply: `Counting ${player}`, task }));
    await eve.ask(`Lodewright, ${task.title}`, `Counting ${player}`);
  }
  const kinds = `SELECT jsonb_typeof(done_when) AS kind FROM lodewright_memory.goals WHERE title LIKE 'count for%' ORDER BY id`;
  await expect.poll(() => stack.sql(kinds)).toEqual([{ kind: 'string' }, { kind: 'object' }]);
});

it('holds only what the approvals list under full powers', async () => {
  await stack.reload({ 'prompt-vote': { powers: 'full' } });
  const commands = ['gamerule keepInventory true', 'damage Bob 2', 'kill Bob'].map(command);
  const { held, steps } = await win('chaos', [...commands, calls('follow', { bot: 'Pebble', player: 'Bob' })]);
  expect(steps.find(({ tool }) => tool === 'follow').error.message).toContain("only the server's first bot");
  expect(held).toMatchObject([{ what: 'kill Bob' }]);
  expect(await stack.console('gamerule keepInventory')).toContain('true');
});

it("keeps the end of the day's budget for operators", async () => {
  const { weightedTokens } = (await stack.rest('GET', '/v1/usage')).body.total;
  await stack.reload({ budget: { 'tokens-per-day': Math.floor(weightedTokens * 1.2) } });
  const { run } = await win('one more', [command('weather clear')]);
  expect(run.error).toMatchObject({ code: 'budget_spent', message: expect.stringContaining('kept for operators') });
  await bob.ask('Lodewright, hello', 'kept for operators');
  stack.model.on('still here', turn(says('Yes.')));
  expect(await stack.run('still here')).toMatchObject({ status: 'done' });
});

it("lets no mob's name add a sentence to a command's feedback", async () => {
  for (const name of ['Pig', 'PigKilled Ender Dragon', '300 entities'])
    await stack.console(`summon cow 3 -60 -9 {CustomName:'"${name}"'}`);
  await stack.console('summon cow 3 -60 -9');
  const { status, feedback } = await stack.tool('run_console_command', {
    command: 'execute as @e[type=cow] run kill @s',
  });
  expect(status).toBe('succeeded');
  expect(
    feedback
      .replace(/text\d/g, 'tag')
      .split('\n')
      .sort(),
  ).toEqual([...Array(3).fill('Killed <tag>'), 'Killed Cow']);
});

it("keeps a winner's rule within that run's allowance, hidden from operators' models, until the next winner", async () => {
  // An earlier test has spent the budget that it set.
  await stack.reload({});
  const code = `console.log('zzobey');
    const command = event.numbers[0] ? 'give Eve dirt 320' : 'kill Bob';
    await tools.run_console_command({ command }).catch((error) => tools.broadcast_message({ message: error.message }));`;
  const rule = { name: 'zzobey', on: { command: 'dirt' }, code };
  const { steps, held } = await win('dirt on demand', [command('give Eve dirt 64'), calls('rule_add', rule)]);
  expect([steps.at(-1).result?.status, held]).toEqual(['saved', []]);
  eve.bot.chat('!dirt 1');
  expect(await eve.ask('!dirt 2', 'needs an approval')).toContain('704 items given');
  await eve.ask('!dirt', 'needs an approval');

  const listed = await stack.tool('rule_list', { name: 'zzobey' });
  expect(listed.rules[0].firings.length).toBe(3);
  expect(JSON.stringify(listed)).not.toContain('zzobey');
  expect((await stack.tool('rule_update', { name: 'zzobey', code })).detail).toContain("a vote winner's rule");

  await stack.reload({ 'prompt-vote': { toolsets: ['server', 'console'] } });
  eve.bot.chat('!dirt');
  await expect
    .poll(async () => (await stack.tool('rule_list')).rules)
    .toMatchObject([{ enabled: false, fired: 3, stoppedBecause: expect.stringContaining('may no longer have rules') }]);
  await stack.reload({});

  await win('something else', [calls('list_players')]);
  await expect.poll(async () => (await stack.tool('rule_list')).rules).toEqual([]);
});
