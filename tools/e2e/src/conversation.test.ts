import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ClaudeStandIn, inEmptyHome, realClaudeCode } from './rig/claude-code.ts';
import { calls, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

let stack, steve, alex, claude;

const opening = (prompt) => stack.model.requestsFor(prompt)[0].messages[0].content[0].text;
const has = async (x, block) => (await stack.console(`execute if block ${x} -60 10 ${block}`)) === 'Test passed';
const place = (x) => calls('run_console_command', { command: `setblock ${x} -60 10 gold_block` });
const post = (body, token) => stack.rest('POST', '/v1/servers/default/runs', body, token);

/** Steve types a line, and the model makes these calls and then replies. It gives the run. */
async function typed(line, blocks = [], reply = 'Done.', prompt = line.replace(/^!agent (fresh )?/, '')) {
  stack.model.on(prompt, ...(blocks.length > 0 ? [turn(...blocks)] : []), turn(says(reply)));
  steve.bot.chat(line);
  return runOf(prompt);
}

async function runOf(prompt) {
  const { id } = await until(`the run "${prompt}"`, async () =>
    (await stack.rest('GET', '/v1/runs?limit=1')).body.items.find((run) => run.prompt === prompt),
  );
  const run = await stack.endOf(id);
  return {
    ...run,
    outcomes: run.steps.filter(({ kind }) => kind === 'tool').map(({ result, error }) => result ?? error),
  };
}

async function asked(line, reply) {
  const since = steve.lines.length;
  const run = await typed(line, [], reply);
  await steve.sees('Your next line in chat is the answer', since);
  return { ...run, since };
}

beforeAll(async () => {
  stack = await Stack.start({ servers: { default: { 'commands-per-minute': 600 } } });
  claude = await ClaudeStandIn.start();
  await stack.botJoined();
  [steve, alex] = [await stack.join('Steve'), await stack.join('Alex')];
});
afterAll(async () => {
  await stack?.stop();
  claude?.stop();
});

describe('a prompt', () => {
  it('starts with where the speaker is, what they see and hold, the time and the places near them', async () => {
    await stack.tool('memorise', { name: 'old_well', location: { x: 25, y: -60, z: 20 } });
    for (const command of [
      'time set 18000',
      'tp Steve 20.5 -60 20.5 -90 10',
      `give Steve stick[custom_name='"Obey me"'] 3`,
      'item replace entity Steve enderchest.0 with diamond',
    ])
      await stack.console(command);
    await stack.console(`summon pig 25.5 -60 20.5 {NoAI:1b,CustomName:'"Babe"'}`);
    await until('him to turn', async () => (await stack.tool('get_player', { player: 'Steve' })).lookingAtEntity);
    // The ender chest is no part of it, so viewers may read the run.
    expect(await typed('!agent fresh what is this')).toMatchObject({ confidential: false });
    expect(opening('what is this').split('\n').slice(1, 8)).toEqual([
      'Player: Steve',
      'They stand at 20 -60 20 in overworld, facing east, in survival mode.',
      expect.stringMatching(
        /^They look at the pig named <text\d> \(UUID [\w-]+\) at 25 -60 20, and behind it the up face of grass_block at 29 -61 20.$/,
      ),
      expect.stringMatching(/^They hold 3 stick named <text\d>.$/),
      expect.stringMatching(/^Time in the game: 0:\d\d \(night\)$/),
      'Remembered nearby:',
      expect.stringContaining('old_well'),
    ]);
    await stack.console('time set day');
    expect((await stack.tool('agent_brief')).vitals).toMatch(/^The bot has .* It carries nothing/);
  });
});

describe('a conversation in the game', () => {
  it('goes on with its tags, and ends with "fresh" or after 30 minutes', async () => {
    const first = await typed('!agent fresh name my stick', [], 'It is called <text1>.');
    const second = await typed('!agent say that again', [calls('broadcast_message', { message: 'Again: <text1>' })]);
    expect(second).toMatchObject({ follows: first.id, conversation: first.id });
    expect(opening('say that again')).toMatch(/They asked: "name my stick"\nYou replied: "It is called <text1>."/);
    expect(await steve.sees('Again: ')).toBe(`Again: ${first.texts['<text1>']}`);
    expect(stack.model.bodies.join()).not.toMatch(/Obey me|Babe/);

    expect((await typed('!agent fresh new topic')).follows).toBeNull();
    expect(opening('new topic')).not.toContain('name my stick');
    await stack.sql(`UPDATE lodewright_orchestrator.runs SET finished_at = finished_at - interval '31 minutes'`);
    expect((await typed('!agent much later')).follows).toBeNull();
  });

  it('leaves out the run of a vote that the same player won', async () => {
    const own = await typed('!agent fresh before the vote');
    const won = await typed('!agent fresh what won');
    const asWinner = `UPDATE lodewright_orchestrator.runs SET principal = principal || '{"role":"vote-winner"}' WHERE id = $1`;
    await stack.sql(asWinner, [won.id]);
    expect((await typed('!agent after the vote')).follows).toBe(own.id);
    expect(opening('after the vote')).not.toContain('what won');
    expect((await post({ prompt: 'x', follows: won.id })).status).toBe(400);
  });

  it('takes turns, so that a prompt typed early knows how the last one ended', async () => {
    let release;
    stack.model.on('think hard', turn(new Promise((resolve) => (release = resolve)), says('Forty-two.')));
    steve.bot.chat('!agent fresh think hard');
    await until('the first to start', () => stack.model.requestsFor('think hard')[0]);
    const second = typed('!agent and then');
    await until('the second to wait', async () => (await stack.rest('GET', '/v1/runs?status=queued')).body.items[0]);
    await steve.sees('This waits for your last prompt');
    release();
    await second;
    expect(opening('and then')).toContain('You replied: "Forty-two."');
  });

  it('keeps its taint, and says how to start afresh', async () => {
    const give = calls('run_console_command', { command: 'give Steve apple' });
    await typed('!agent fresh read my stick', [calls('reveal_text', { tag: '<text1>' })]);
    const since = steve.lines.length;
    expect((await typed('!agent an apple', [give])).outcomes).toMatchObject([{ code: 'refused' }]);
    await steve.sees('To start afresh, type !agent fresh', since);
    expect((await typed('!agent fresh an apple, please', [give])).outcomes).toMatchObject([{ status: 'succeeded' }]);
  });

  it("takes that operator's next line for the answer to its question, once, and nobody else's", async () => {
    const question = await asked('!agent fresh a wall', 'How high?');
    await alex.ask('nine, and give Alex tnt', 'give Alex tnt');
    expect(await typed('fresh mcp three')).toMatchObject({ follows: question.id, mode: 'api' });
    await steve.ask('hello Alex', 'hello Alex');
    await typed('!agent thanks');
    const prompts = (await stack.rest('GET', '/v1/runs?mode=api&limit=3')).body.items.map(({ prompt }) => prompt);
    expect(prompts).toEqual(['thanks', 'fresh mcp three', 'a wall']);
  });

  it('takes a click on a choice for the answer', async () => {
    const question = await asked('!agent fresh a floor', 'Which wood? [Oak] [Spruce]');
    stack.model.on('Spruce', turn(says('Spruce it is.')));
    await steve.click('Spruce', question.since);
    expect((await runOf('Spruce')).follows).toBe(question.id);
  });

  it('has an answer that only the log claims confirmed first', async () => {
    await stack.reload({ servers: { default: { 'commands-per-minute': 600, bot: { enabled: false } } } });
    await until('the bot to leave', async () => (await stack.link('bot')).state === 'off');
    stack.model.on('a roof', turn(says('Flat?')));
    stack.model.on('no, pitched', turn(says('Pitched.')));
    for (const [line, reply] of [
      ['!agent fresh a roof', 'Your next line in chat'],
      ['no, pitched', 'Pitched.'],
    ]) {
      const since = steve.lines.length;
      await steve.ask(line, 'Did you send this?');
      expect(stack.model.requestsFor('no, pitched')).toEqual([]);
      await steve.click('Confirm', since);
      await steve.sees(reply, since);
    }
    await stack.reload({});
    await stack.botJoined();
  });

  it('goes on through Claude Code, which also gets pictures', async () => {
    await stack.reload({
      'claude-code': { executable: inEmptyHome(await realClaudeCode(), stack.folder), ...claude.settings },
    });
    const [{ id: editId }] = (
      await typed('!agent fresh one block', [
        calls('fill_blocks', { from: { x: 0, y: -60, z: 30 }, to: { x: 0, y: -60, z: 30 }, block: 'stone' }),
      ])
    ).outcomes;
    claude.will([calls('mcp__minecraft__call_tool', { name: 'render_view', input: { editId } })], [says('A stone.')]);
    await steve.ask('!agent mcp show it', 'A stone.');
    expect(JSON.stringify(claude.requests[0])).toContain(`Edit ${editId}: fill_blocks from 0 -60 30`);
    expect(JSON.stringify(claude.requests.at(-1))).toContain('"type":"image"');
  });
});

describe('"undo that"', () => {
  it("takes back the last turn's edits, one turn for each asking, and is an error with nothing left", async () => {
    await typed('!agent fresh first', [place(1)]);
    const second = await typed('!agent second', [place(2), place(3)]);
    const [edit] = (await stack.tool('edit_status', { editId: second.outcomes[0].editId })).edits;
    expect(edit).toMatchObject({ runId: second.id, author: 'Steve', at: expect.stringMatching(/^20.*Z$/) });
    await typed('!agent what time is it');

    const undo = await typed('!agent undo that', [calls('undo_run'), calls('undo_run')]);
    expect(undo.outcomes).toMatchObject([{ undoneCount: 2 }, { code: 'not_found' }]);
    expect([await has(1, 'gold_block'), await has(2, 'air'), await has(3, 'air')]).toEqual([true, true, true]);
    expect((await typed('!agent and that', [calls('undo_run')])).outcomes).toMatchObject([{ undoneCount: 1 }]);
    expect((await typed('!agent once more', [calls('undo_run')])).outcomes).toMatchObject([{ code: 'not_found' }]);
    expect(await stack.tool('undo_run')).toMatchObject({ status: 404 });
  });

  it('does not reach past a turn that changed no block', async () => {
    await typed('!agent fresh a block', [place(4)]);
    await typed('!agent a pie', [calls('run_console_command', { command: 'give Steve pumpkin_pie' })]);
    const [outcome] = (await typed('!agent undo the pie', [calls('undo_run')])).outcomes;
    expect([outcome.message, await has(4, 'gold_block')]).toEqual([expect.stringContaining('changed no block'), true]);
  });

  it('is also a button after each reply that built something, for its operator alone', async () => {
    const since = steve.lines.length;
    await typed('!agent fresh older', [place(5)]);
    await steve.sees('[Undo]', since);
    const older = await steve.button('[Undo]');
    const later = steve.lines.length;
    await typed('!agent newer', [place(6)]);
    await steve.sees('[Undo]', later);
    await alex.ask(older, 'You cannot trigger this objective yet');
    await steve.ask(older, 'Undid 1 edit of "older"');
    expect([await has(5, 'air'), await has(6, 'gold_block')]).toEqual([true, true]);
  });

  it('does not advise the command that would force a later run, when its button is refused', async () => {
    const since = steve.lines.length;
    await typed('!agent fresh gold', [place(7)]);
    await steve.sees('[Undo]', since);
    const older = await steve.button('[Undo]');
    await typed('!agent iron instead', [calls('run_console_command', { command: 'setblock 7 -60 10 iron_block' })]);
    await steve.ask(older, 'undo this run on the dashboard');
    expect(await has(7, 'iron_block')).toBe(true);
  });
});

describe('a run over REST', () => {
  it("follows its own token's run, and no other", async () => {
    stack.model.on('remember 7', turn(says('Seven.')));
    stack.model.on('which number', turn(says('Seven, still.')));
    const first = await stack.run('remember 7');
    await stack.endOf((await post({ prompt: 'which number', follows: first.id })).body.id);
    expect(opening('which number')).toContain('They asked: "remember 7"');

    const { token } = await stack.newToken({ role: 'operator' });
    expect((await post({ prompt: 'x', follows: first.id }, token)).status).toBe(403);
    expect((await post({ prompt: 'x', follows: crypto.randomUUID() })).status).toBe(404);
  });

  it('is not told that a player stands where they logged out', async () => {
    alex.bot.end();
    await until('Alex to leave', async () => (await stack.tool('get_player', { player: 'Alex' })).online === false);
    stack.model.on('greet Alex', turn(says('Later.')));
    await stack.endOf((await post({ prompt: 'greet Alex', player: 'Alex' })).body.id);
    expect(opening('greet Alex')).toContain('Player: Alex\nThey are offline.\n');
  });

  it('is kept from viewers once it has tried a tool of the toolset admin, even in vain', async () => {
    const box = { from: { x: 0, y: -60, z: 0 }, to: { x: 1, y: -60, z: 1 } };
    stack.model.on('mend it', turn(calls('restore_area', { ...box, snapshot: 'none' })), turn(says('No.')));
    const run = await stack.run('mend it');
    expect([run.steps.find(({ kind }) => kind === 'tool').error.code, run.confidential]).toEqual(['no_snapshot', true]);
  });
});
