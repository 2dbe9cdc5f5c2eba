// Ada and Ben use the dashboard at once. With SCREENSHOTS set to a folder, each page is saved there, and
// WORLD names a saved world to play on.
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findChromium, launchChromium, newTab, openPage, seriousFaults, signInLink } from './rig/browser.ts';
import { calls, decides, says, turn } from './rig/model.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const { SCREENSHOTS, WORLD, CI } = process.env;
const SERVER = '/v1/servers/default';
const DESKTOP = { width: 1360, height: 860 };
const PHONE = { width: 375, height: 740 };
const never = new Promise(() => {});

let stack, browser, ada, ben, adas, bens, steve, bob;
/** The requests that change something, which Ada's page has sent in this test. */
const sent = [];
const thrown = [];

const panel = (name, tab = ada) => tab.getByRole('region', { name, exact: true });
const button = (name, within = ada) => within.getByRole('button', { name, exact: true });
const row = (text, within = ada) => within.getByRole('listitem').filter({ hasText: text });
const shows = (locator, text) => expect.poll(async () => (await locator.allTextContents()).join('\n')).toContain(text);
const items = async (path) => (await stack.rest('GET', path)).body.items;
const visit = (path, tab = ada) => tab.goto(`${stack.connection.url}/#/${path}`);
const command = (text) => turn(calls('run_console_command', { command: text }));
const secretOf = (tab) => tab.evaluate(() => localStorage.getItem('lodewright.sign-in'));
const isLive = async (secret) => (await stack.rest('GET', '/v1/me', undefined, secret)).status === 200;

/** Checks a state of a page that only a test brings about. */
async function inspect(name, tab = ada) {
  if (SCREENSHOTS) await tab.screenshot({ path: join(SCREENSHOTS, `${name}.png`) });
  expect(await seriousFaults(tab), name).toEqual([]);
}

async function startRun(token, prompt, ...moves) {
  stack.model.on(prompt, ...moves);
  return (await stack.rest('POST', `${SERVER}/runs`, { prompt }, token.token)).body.id;
}

/** Rests Ada's pointer on a button, once that takes presses. */
const aimAt = (target) => target.click({ trial: true });

/** Presses wherever the pointer is. A `clickCount` of 2 is the second half of a double-click. */
async function press(clickCount = 1) {
  await ada.mouse.down({ clickCount });
  await ada.mouse.up({ clickCount });
}

/** Clicks where the pointer is in the very moment that the page has drawn away from `text`, as a slow hand does. */
async function clickAsItGoes(target, text) {
  const { x, y, width, height } = await target.boundingBox();
  await ada.evaluate(
    ([x, y, text]) => {
      window.clicked = new Promise((resolve) => {
        const watcher = new MutationObserver(() => {
          if (document.body.textContent.includes(text)) return;
          watcher.disconnect();
          const under = document.elementFromPoint(x, y).closest('button');
          under?.click();
          resolve(under?.textContent.trim());
        });
        watcher.observe(document.body, { childList: true, subtree: true });
      });
    },
    [x + width / 2, y + height / 2, text],
  );
  return () => ada.evaluate(() => window.clicked);
}

/** Neither a double-click nor a held Enter gets past the confirmation, and a second press that is meant does. */
async function confirmsOnce(name, again, within) {
  const before = sent.length;
  await button(name, within).dblclick();
  await aimAt(button(again, within));
  await press(2);
  await ada.keyboard.press('Escape');
  await aimAt(button(name, within));
  await ada.keyboard.down('Enter');
  await aimAt(button(again, within));
  await ada.keyboard.down('Enter');
  await ada.keyboard.up('Enter');
  await aimAt(button(again, within));
  expect(sent.slice(before)).toEqual([]);
  await press();
  await expect.poll(() => sent.length).toBe(before + 1);
}

async function isOnScreen(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return x >= 0 && x + width <= PHONE.width && y + height <= PHONE.height;
}

describe.skipIf(!findChromium() && !CI)('two admins at the dashboard', () => {
  beforeAll(async () => {
    const settings = {
      approvals: { admin: { commands: ['time set'] } },
      agent: { 'max-concurrent-runs': 4 },
      'prompt-vote': {
        enabled: true,
        'interval-seconds': 3_600,
        'start-after-finish-seconds': -1,
        'vote-seconds': 600,
      },
    };
    [browser, stack] = await Promise.all([
      launchChromium(),
      WORLD ? Stack.onWorld(WORLD, settings) : Stack.start(settings),
    ]);
    [adas, bens] = [
      await stack.newToken({ name: 'Ada', role: 'admin' }),
      await stack.newToken({ name: 'Ben', role: 'admin' }),
    ];
    [ada, ben] = await Promise.all([
      newTab(browser, { permissions: ['clipboard-read', 'clipboard-write'] }),
      newTab(browser, { viewport: PHONE }),
    ]);
    ada.on(
      'request',
      (request) => request.method() !== 'GET' && !/render_view|sign-/.test(request.url()) && sent.push(request.url()),
    );
    for (const tab of [ada, ben]) tab.on('pageerror', (error) => thrown.push(error.message));
    await Promise.all([
      ada.goto(await signInLink(stack, adas.token)),
      ben.goto(await signInLink(stack, bens.token)),
      stack.botJoined(),
    ]);
    [steve, bob] = await Promise.all(['Steve', 'Bob'].map((name) => stack.join(name)));
    // It closes while the first tests run.
    await stack.tool('goal_add', { title: 'Fetch wood', doneWhen: { has: { item: 'oak_log', count: 4 } } });
    const trip = await stack.tool('goal_add', { title: 'A trip' });
    await stack.tool('goal_add', { title: 'Find gold', parent: trip.id, doneWhen: { has: { item: 'gold_ingot' } } });
    await stack.tool('goal_add', {
      title: 'Come home',
      parent: trip.id,
      doneWhen: { at: { x: 0, y: 0, z: 0, radius: 9_000 } },
    });
    await stack.console('give Lodewright oak_log 4');
  }, 180_000);

  afterEach(() => {
    sent.length = 0;
    expect(thrown.splice(0)).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await stack?.stop();
  });

  it('answers only the call that was aimed at, and says when an answer came too late', async () => {
    const times = ['day', 'noon', 'night'];
    for (const [index, time] of times.entries()) {
      await startRun(adas, `make it ${time}`, command(`time set ${time}`), turn(says('Done.')));
      await expect.poll(() => panel('Waiting for approval').count()).toBe(index + 1);
    }
    const call = (time, tab = ada) => panel('Waiting for approval', tab).filter({ hasText: `time set ${time}` });
    await openPage(ada, 'Runs');
    await shows(panel('Run'), 'Waiting for approval…');
    await inspect('approvals', ben);

    await button('Approve', call('day')).click();
    await shows(panel('No longer waiting'), 'approvedby Ada');
    await press(2);
    await expect.poll(() => panel('No longer waiting').count()).toBe(0);

    await aimAt(button('Approve', call('noon')));
    const clicked = await clickAsItGoes(button('Approve', call('noon')), 'time set noon');
    await button('Deny', call('noon', ben)).click();
    await shows(panel('No longer waiting'), 'deniedby Ben');
    expect(await clicked()).toBe('Approve');
    await aimAt(button('Deny', call('night')));
    expect(sent).toHaveLength(1);

    // Ada's Deny is on its way when Ben's Approve arrives.
    await ada.route(
      '**/deny',
      async (route) => {
        await button('Approve', call('night', ben)).click();
        await shows(panel('No longer waiting'), 'approvedby Ben');
        await route.continue();
      },
      { times: 1 },
    );
    await press();
    await expect.poll(() => ada.locator('.approval').count()).toBe(0);
    await shows(ada.getByRole('alert'), '“Deny” failed. That call no longer waits: it is approved, by Ben.');
    await inspect('notice');
    await button('Dismiss').click();
    expect((await items('/v1/approvals')).map(({ status }) => status)).toEqual(['approved', 'denied', 'approved']);
  });

  it('keeps Cancel on the run that it was shown for, when a colleague starts a newer', async () => {
    const mine = await startRun(adas, 'think for ever', turn(never));
    await shows(panel('Run'), 'think for ever');
    const theirs = await startRun(bens, 'think as well', turn(never));
    await shows(panel('History'), 'think as well');
    await confirmsOnce('Cancel', 'Cancel this run');
    expect((await stack.endOf(mine)).status).toBe('cancelled');
    await shows(panel('Run'), 'think as well');
    await button('Cancel').click();
    await aimAt(button("Cancel Ben's run"));
    expect((await stack.rest('GET', `/v1/runs/${theirs}`)).body.status).toBe('running');
    await press();
  });

  it("keeps a prompt's draft, shows a conversation as a thread, and links an undo's conflict", async () => {
    const box = { from: { x: 5, y: 200, z: 5 }, to: { x: 7, y: 202, z: 7 } };
    const fill = (block) => turn(calls('fill_blocks', { ...box, block }));
    await ada.getByLabel('Prompt').fill('   ');
    await ada.keyboard.press('Enter');
    await shows(ada.getByRole('alert'), 'Prompt: must not be empty.');
    await ada.getByLabel('Prompt').fill('build a plinth');
    await openPage(ada, 'Usage');
    await ada.goBack();
    stack.model.on('build a plinth', fill('stone'), turn(says('Shall I gild it?')));
    await button('Send').dblclick();
    await shows(panel('Run'), 'Shall I gild it?');
    const first = ada.url();
    await ben.goto(first);

    stack.model.on('yes, gild it', fill('gold_block'), turn(says('It gleams.')));
    await ada.getByLabel('Go on with this conversation').fill('yes, gild it');
    await ada.keyboard.press('Enter');
    for (const tab of [ada, ben])
      await expect
        .poll(() => tab.locator('.thread > li').allTextContents())
        .toMatchObject(
          [/plinth.*Shall I gild it/, /yes, gild it.*It gleams/].map((words) => expect.stringMatching(words)),
        );
    expect((await items('/v1/runs')).filter(({ prompt }) => prompt === 'build a plinth')).toHaveLength(1);
    expect(await ben.getByLabel('Go on with this conversation').count()).toBe(0);
    await inspect('thread');
    const second = ada.url();

    await panel('Run').getByRole('link', { name: 'build a plinth' }).click();
    await shows(panel('Run').getByRole('heading', { level: 2 }), 'build a plinth');
    await button('Undo').click();
    await button('Undo these edits').click();
    await ada.getByRole('link', { name: 'a later run' }).click();
    expect(ada.url()).toBe(second);
  });

  it('merges two edits of a memory, keeps a draft when the list moves, and names the editor', async () => {
    stack.model.on('my base is by the lake', decides({ reply: 'Noted.', remember: 'Bob lives by the lake' }));
    await bob.ask('/msg Lodewright my base is by the lake', 'Noted.');
    for (const tab of [ada, ben]) {
      await openPage(tab, 'Memory');
      await button('Edit', row('by the lake', tab)).click();
    }
    await ada.getByLabel('Title').fill('Bob has moved to the hill');
    await ben.getByLabel('Importance').fill('5');
    await inspect('editor', ben);
    await button('Save', ben).click();
    await expect.poll(() => ada.getByLabel('Importance').inputValue()).toBe('5');

    for (let note = 0; note < 51; note++)
      await stack.tool('remember', {
        title: `Seam of coal ${note}`,
        x: note,
        y: 40,
        z: 0,
        dimension: 'minecraft:the_nether',
      });
    await ada.reload();
    await shows(panel('Memories'), 'at 50, 40, 0 in the nether');
    await ada.getByLabel('Tags').fill('x'.repeat(51));
    await button('Save').click();
    await shows(ada.getByRole('alert'), 'Tags, item 1: must have at most 50 characters.');
    await ada.getByLabel('Tags').fill('home');
    await button('Save').click();
    await ada.getByRole('searchbox').fill('hill');
    await shows(panel('Memories'), 'edited by Ada (admin), first by Bob (companion)');
    expect(await items(`${SERVER}/memories?query=hill`)).toMatchObject([
      { title: 'Bob has moved to the hill', importance: 5 },
    ]);
    expect(await panel('Memories').locator('mark:not(.mixed)').count()).toBe(0);
    await ada.getByRole('searchbox').fill('coal');
    await shows(panel('Memories'), 'These are the best 50');
  });

  it('edits a named area, closes a goal whose condition holds, and clears a condition', async () => {
    const location = { from: { x: 40, y: 0, z: 40 }, to: { x: 50, y: 9, z: 50 }, owner: 'Bob' };
    await stack.tool('memorise', { name: 'farm', location });
    await ada.getByRole('searchbox').fill('farm');
    await button('Edit', row('area from')).click();
    await ada.getByLabel('Name').fill('bobs_farm');
    await ada.getByLabel('The opposite corner').fill('60 9 70');
    await button('Save').click();
    await shows(panel('Memories'), 'area from 40 0 40 to 60 9 70');
    expect((await stack.tool('get_memories')).memories).toMatchObject([
      { name: 'bobs_farm', location: { ...location, to: { x: 60, y: 9, z: 70 } } },
    ]);

    await ada.getByLabel('Which goals').selectOption('all');
    await shows(row('Fetch wood').locator('.badge'), 'done');
    expect(await row('Come home').locator('.badge').textContent()).toBe('pending');
    await button('Clear', row('Find gold')).click();
    await button('Clear the condition').click();
    await expect.poll(() => row('Find gold').textContent()).not.toContain('Done when');
  });

  it("offers Stop on a phone for a task's whole life, and keeps a job's result", async () => {
    await openPage(ben, 'Bot');
    for (const [player, title] of [
      [steve, 'ponder the sea'],
      [bob, 'ponder the sky'],
    ]) {
      stack.model.on(title, turn(never));
      stack.model.on(`Lodewright, ${title}`, decides({ reply: `I will ${title}`, task: { title } }));
      await player.ask(`Lodewright, ${title}`, `I will ${title}`);
    }
    await shows(row('ponder the sky', panel('Tasks', ben)), 'number 2 in the queuefor Bob');
    await inspect('tasks', ben);
    expect(await isOnScreen(button('Stop task', ben).first())).toBe(true);
    await button('Stop task', row('ponder the sky', ben)).click();
    await bob.sees('Stopped: ponder the sky');
    expect(await items(`${SERVER}/bot/tasks`)).toMatchObject([{ title: 'ponder the sea', status: 'running' }]);
    const { token } = await stack.newToken({ role: 'viewer' });
    expect((await stack.rest('GET', `${SERVER}/bot/tasks`, undefined, token)).body.items).toMatchObject([
      { title: '' },
    ]);
    await button('Stop task', row('ponder the sea', ben)).click();
    await steve.sees('Stopped: ponder the sea');

    await until(
      'the body to be free',
      async () => (await stack.tool('craft_item', { item: 'oak_planks', waitSeconds: 15 }, adas.token)).status,
    );
    await ben.reload();
    await expect.poll(() => panel('Job', ben).textContent()).toMatch(/craft itemdone.*oak_planks.*for Ada/);
  });

  it("keeps the vote's rows in place, and shows no other round's tallies", async () => {
    await openPage(ada, 'Vote');
    const names = () => panel('Now').locator('.facts > span').allTextContents();
    const round = async (word) => {
      await button('Start a round').click();
      await shows(panel('Now'), 'No entry yet');
      const order = await names();
      for (const name of order.toReversed()) {
        await (name === 'Bob' ? bob : steve).ask(`!prompt ${word} for ${name}`, 'Your entry is');
        await shows(panel('Now'), `${word} for ${name}`);
        expect(await names()).toEqual(order);
      }
      await shows(panel('Now'), 'Players are voting');
      expect(await names()).toEqual(order);
    };
    await round('cake');
    await bob.ask('!vote 1', 'You voted');
    await shows(panel('Now'), '1 vote');
    await ada.route('**/tally', () => {});
    for (const player of ['Bob', 'Steve']) await stack.rest('POST', `${SERVER}/vote/deny`, { player });
    await round('pie');
    expect(await panel('Now').getByRole('meter').count()).toBe(0);
    await ada.unroute('**/tally');
  });

  it('applies once on a double-click, takes a rejection back, and tells of a triage that failed', async () => {
    const path = join(stack.folder, 'plugins/Shop/config.yml');
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, 'price: ten\n');
    await stack.reload({ directories: ['plugins'], agent: { 'max-turns': 1 } });
    const fix = calls('str_replace_based_edit_tool', { command: 'str_replace', path, old_str: 'ten', new_str: '10' });
    stack.model.on('Find the cause of this error, and fix it if you can.', turn(fix));
    appendFileSync(
      join(stack.connection.practice.directory, 'logs/latest.log'),
      '[12:00:00] [Server thread/ERROR]: Could not pass event PlayerJoinEvent to Shop v1.0\njava.lang.NumberFormatException: ten\n\tat Shop.jar/com.example.Shop.price(Shop.java:7) ~[Shop.jar:?]\n[12:00:01] [Server thread/INFO]: Saved the game\n',
    );
    for (const tab of [ada, ben]) await openPage(tab, 'Errors');
    const errors = panel("From the server's log");
    await shows(errors, 'triage failedWhy it did not finish');
    await button('Reject', errors).click();
    await button('Reject this change').click();
    await shows(errors, 'rejected');
    await button('Apply', errors).click();
    await aimAt(button('Revert', errors));
    await press(2);
    await shows(panel("From the server's log", ben), 'applied');
    expect([sent.length, readFileSync(path, 'utf8')]).toEqual([2, 'price: 10\n']);
  });

  it("filters the audit log by a typed caller, in the address, with the game's reason and the outcome on a phone", async () => {
    await stack.tool('run_console_command', { command: 'give Nobody dirt' }, bens.token);
    await stack.tool('run_console_command', { command: 'give Nobody sand' }, adas.token);
    await openPage(ada, 'Audit log');
    await ada.getByLabel('Caller', { exact: true }).pressSequentially('be');
    await ada.getByLabel('Outcome').selectOption('failed');
    await ben.goto(ada.url());
    await expect.poll(() => ben.locator('.record').allTextContents()).toEqual([expect.stringContaining('Nobody dirt')]);
    expect(await isOnScreen(ben.locator('.record .badge'))).toBe(true);
    await ben.locator('.record').getByRole('button').first().click();
    await shows(ben.locator('.opened'), 'The game rejected the command. No player was found');
    expect(await items('/v1/audit?caller=%25')).toEqual([]);
  });

  it("lists, shows, switches and deletes rules, and names a rule's failure", async () => {
    for (const name of ['broken', 'constructor'])
      await stack.tool('rule_add', { name, on: { command: name }, code: "state.n = 1;\nthrow new Error('no luck')" });
    await bob.ask('!broken', 'broken');
    await until('its firing', async () => (await stack.tool('rule_list')).rules[0].failed);
    await openPage(ada, 'Rules');
    await button('Delete', row('!constructor')).click();
    await button('Delete it, its state and its scores').click();
    await expect.poll(() => row('!constructor').count()).toBe(0);
    await button('Switch off', row('!broken')).click();
    await button('Switch on').waitFor();
    expect((await stack.tool('rule_list')).rules).toMatchObject([{ name: 'broken', enabled: false }]);
    await button('Details').click();
    await shows(panel('Standing rules'), 'line 2: Error: no luck');
    expect(await seriousFaults(ada)).toEqual([]);
    if (SCREENSHOTS) await ada.screenshot({ path: join(SCREENSHOTS, 'rule.png'), fullPage: true });
  });

  // The bot is away for a minute after this, and hears no command.
  it('calls a frozen server frozen, misses the bot, and shows no server in place of an unknown one', async () => {
    // To a client, a program that is frozen is a port that accepts and never answers.
    const frozen = createServer((socket) => socket.resume().on('error', () => {}));
    await once(frozen.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void frozen.close());
    const { port } = frozen.address();
    const lobby = { host: '127.0.0.1', port, rcon: { port, password: 'x' }, bot: { enabled: false } };
    await stack.reload({ servers: { default: {}, lobby } });
    await visit('nowhere/memory');
    await shows(ada.getByRole('heading'), 'No such server');
    await ada.getByRole('link', { name: 'default' }).click();

    await openPage(ada, 'Tokens');
    await ada.getByLabel('Name').fill('grafana');
    await button('Create').dblclick();
    const secret = await ada.getByLabel('The new token').inputValue();
    await ada.getByLabel('Server', { exact: true }).selectOption('lobby');
    await button('Copy').click();
    await button('Copied').waitFor();
    expect(await ada.evaluate(() => navigator.clipboard.readText())).toBe(secret);
    await button('Done').click();
    const newest = panel('Who has access').getByRole('listitem').first();
    await shows(newest, `no use on record${(await items('/v1/tokens?order=newest'))[0].id}`);
    await shows(row('Ben'), 'last used');
    await confirmsOnce('Revoke', 'Revoke for good', newest);
    await expect.poll(() => isLive(secret)).toBe(false);
    expect((await stack.rest('GET', '/v1/me', undefined, secret)).body.detail).toContain('restart Lodewright');

    await stack.console('ban Lodewright');
    await visit('default/overview');
    await shows(ada.locator('.attention'), 'The bot is not in the game');
    await shows(panel('lobby'), 'It is frozen or overloaded');
    expect(await panel('lobby').textContent()).not.toContain('rcon.port');
    await stack.console('pardon Lodewright');
  });

  it('has no serious fault for axe on any page, in either theme, and fits a phone', async () => {
    const titles = await ada.getByRole('navigation', { name: 'Pages' }).getByRole('link').allTextContents();
    const faults = [];
    for (const [tab, colorScheme, { width }] of [
      [ada, 'light', DESKTOP],
      [ben, 'dark', PHONE],
    ]) {
      await tab.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      for (const title of titles) {
        await openPage(tab, title);
        await expect.poll(() => tab.locator('.loading').count()).toBe(0);
        faults.push(...(await seriousFaults(tab)).map((fault) => `${title}, ${colorScheme}: ${fault}`));
        expect(await tab.evaluate(() => document.documentElement.scrollWidth), title).toBe(width);
        if (SCREENSHOTS) await tab.screenshot({ path: join(SCREENSHOTS, `${width}-${title}.png`), fullPage: true });
      }
    }
    expect(faults).toEqual([]);
  });

  it('signs out at once, ends every sign-in of the browser, and says what to do about a used link', async () => {
    const [first, link] = [await secretOf(ada), await signInLink(stack, adas.token)];
    await visit('default/tokens');
    await ada.getByLabel('Name').fill('left on show');
    await button('Create').click();
    await ada.getByLabel('The new token').waitFor();
    await ada.goto(link);
    await expect.poll(() => isLive(first)).toBe(false);
    await visit('default/tokens');
    await panel('Who has access').waitFor();
    expect(await ada.getByLabel('The new token').count()).toBe(0);
    await ada.goto(link);
    await shows(ada.getByRole('alert'), 'Run "lodewright dashboard" for a new one');
    const second = await secretOf(ada);

    await ada.route('**/sign-out', (route) => route.abort(), { times: 1 });
    await button('Sign out').click();
    await shows(ada.getByRole('heading'), 'Sign in');
    await inspect('sign-in');
    await expect.poll(() => isLive(second)).toBe(false);
    expect(await isLive(await secretOf(ben))).toBe(true);
  });
});
