// With SCREENSHOTS set to a folder, each page is saved there as it is tested.
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { findChromium, launchChromium, newTab, NO_CHROMIUM, openPage, signInLink } from './rig/browser.ts';
import { calls, decides, says, turn } from './rig/model.ts';
import { Replica } from './rig/replica.ts';
import { schematicOf } from './rig/schematic.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const WHISPER = 'my diamonds are under the oak';
const SERVER = '/v1/servers/default';
const PAGES = ['Overview', 'Runs', 'Bot', 'Memory', 'Schematics', 'Vote', 'Errors', 'Audit log', 'Usage'];
const CHANGING =
  /^(Send|Cancel|Undo|Force|Approve|Deny|Stop|Look around|Edit|Delete|Start a round|Apply|Reject|Revert|Create|Revoke|Upload)$/;
const never = new Promise(() => {});

const isSkipped = !findChromium() && !process.env.CI;
if (isSkipped) process.stderr.write(`\nSKIPPED: the dashboard's tests. ${NO_CHROMIUM}\n\n`);

let stack, browser, page, viewer, viewerToken, steve, alex, bea;
/** What no page may ever do: throw, break its policy, open a dialog, or ask for anything from elsewhere. */
const misdeeds = [];

async function watchedTab(options) {
  const tab = await newTab(browser, options);
  const { url } = stack.connection;
  tab.on('pageerror', (error) => misdeeds.push(error.message));
  tab.on('dialog', (dialog) => misdeeds.push(dialog.message()));
  tab.on('console', (line) => /Content Security|Trusted/.test(line.text()) && misdeeds.push(line.text()));
  tab.on(
    'request',
    (request) =>
      !request.url().startsWith(`${url}/`) && !request.url().startsWith('data:') && misdeeds.push(request.url()),
  );
  return tab;
}

const panel = (name, tab = page) => tab.getByRole('region', { name, exact: true });
const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const shows = (locator, text) => expect.poll(async () => (await locator.allTextContents()).join('\n')).toContain(text);
const marked = (within) => within.locator('mark.player-text');
const shot = async (name, tab = page) =>
  process.env.SCREENSHOTS && tab.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });

async function confirm(name, again, within) {
  await button(name, within).click();
  await button(again, within).click();
}

async function send(prompt, ...moves) {
  stack.model.on(prompt, ...moves);
  await page.getByLabel('Prompt').fill(prompt);
  await page.keyboard.press('Enter');
  await shows(panel('Run').getByRole('heading', { level: 2 }), prompt);
}

/** The viewer has the same thing on screen, and nothing to change it with. */
async function viewerOnlySees(title, text) {
  await openPage(viewer, title);
  await shows(viewer.getByRole('main'), text);
  expect(await viewer.getByRole('button', { name: CHANGING }).allTextContents()).toEqual([]);
  expect(await viewer.locator('.note.bad[role=alert]').allTextContents()).toEqual([]);
}

describe.skipIf(isSkipped)('the dashboard', () => {
  beforeAll(async () => {
    browser = await launchChromium();
    stack = await Stack.start({
      approvals: { admin: { commands: ['time set'] } },
      'prompt-vote': { enabled: true, 'interval-seconds': 3_600, 'start-after-finish-seconds': -1, 'vote-seconds': 7 },
    });
    await stack.botJoined();
    [steve, alex, bea] = await Promise.all(['Steve', 'Alex', 'Bea'].map((name) => stack.join(name)));
    viewerToken = await stack.newToken({ name: 'watcher', role: 'viewer' });
    page = await watchedTab({ colorScheme: 'light' });
    viewer = await watchedTab({ colorScheme: 'dark', viewport: { width: 375, height: 740 }, hasTouch: true });
  }, 180_000);

  afterEach(() => expect(misdeeds.splice(0)).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await stack?.stop();
  });

  it('signs in once by the printed link, or by a pasted token, and keeps neither', async () => {
    const [link, code] = await until('the link', () => /http:\S+#code=(\S+)/.exec(stack.output));
    const response = await page.goto(link);
    expect(response.headers()['content-security-policy']).toContain("default-src 'none'");
    await shows(panel('default Minecraft 1.21.4'), 'Steve');
    await shows(page.getByRole('main'), 'No runs yet');
    expect(page.url()).not.toContain(code);
    await page.reload();
    await shows(page.getByRole('status'), 'Live');

    await viewer.goto(link);
    await shows(viewer.getByRole('status'), 'This link has been used');
    await viewer.getByLabel('Token or link').fill('lw_wrong');
    await viewer.keyboard.press('Enter');
    await shows(viewer.getByRole('alert'), 'unknown or revoked');
    await shot('sign-in', viewer);
    await viewer.getByLabel('Token or link').fill(` ${viewerToken.token} `);
    await viewer.keyboard.press('Enter');
    await viewerOnlySees('Overview', 'Alex');
    expect(await viewer.evaluate(() => JSON.stringify(localStorage))).not.toContain(viewerToken.token);
  });

  it('gives a code to one of many who race for it on any gateway, and none that is old', async () => {
    const { url } = JSON.parse((await stack.cli('dashboard', '--json')).stdout);
    const redeem = (link) => stack.rest('POST', '/v1/sign-in', { code: link.split('=')[1] });
    const replica = await Replica.start(stack, 'gateway');
    onTestFinished(() => replica.stop());
    const onReplica = async (link) => {
      const response = await fetch(`${replica.url}/v1/sign-in`, {
        method: 'POST',
        body: JSON.stringify({ code: link.split('=')[1] }),
      });
      return { status: response.status, body: await response.json() };
    };
    const answers = await Promise.all([redeem(url), onReplica(url), redeem(url)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 401, 401]);
    const { token } = answers.find(({ status }) => status === 200).body;
    expect((await stack.rest('POST', '/v1/sign-in/links', {}, token)).status).toBe(403);
    await stack.rest('POST', '/v1/sign-out', {}, token);
    expect((await stack.rest('GET', '/v1/me', undefined, token)).status).toBe(401);

    const old = await signInLink(stack);
    await stack.sql("UPDATE lodewright_gateway.sign_ins SET expires_at = now() - interval '1 s' WHERE hash IS NULL");
    expect((await redeem(old)).status).toBe(401);
    const elsewhere = await stack.newToken({ role: 'admin', servers: ['lobby'] });
    const limited = (await onReplica(await signInLink(stack, elsewhere.token))).body.token;
    for (const route of ['players', 'memories', 'goals', 'map', 'map/places', 'bot/trail', 'vote/tally'])
      expect((await stack.rest('GET', `${SERVER}/${route}`, undefined, limited)).status, route).toBe(404);
  });

  it("shows a run's steps as they happen, with a player's text revealed, marked and inert", async () => {
    await stack.console(`summon pig 3 -60 3 {CustomName:'"${MARKUP}"'}`);
    await openPage(page, 'Runs');
    await send(
      'name the pig',
      turn(calls('query_entities', { type: 'pig' })),
      turn(says('<green>It is called <text1>.'), calls('list_players')),
      turn(never),
    );
    const run = panel('Run');
    await shows(run.locator('.said'), `It is called ${MARKUP}.`);
    expect(await marked(run.locator('.said')).textContent()).toBe(MARKUP);
    await shows(run, '{"type": "pig"}');
    await shows(run, '200 tokens');
    expect(await page.locator('main img').count()).toBe(0);
    await shot('runs');
    await viewerOnlySees('Runs', 'Working');
    await button('Cancel').click();
    await shows(panel('Run', viewer), 'cancelled');
  });

  it('approves and denies from any page, and undoes a run', async () => {
    const command = (text) => turn(calls('run_console_command', { command: text }));
    const fill = calls('fill_blocks', {
      from: { x: 5, y: -60, z: 5 },
      to: { x: 6, y: -59, z: 6 },
      block: 'gold_block',
    });
    await send(
      'gild the night',
      turn(fill),
      command('time set midnight'),
      command('time set noon'),
      turn(says('Done.')),
    );
    await openPage(page, 'Usage');
    await shows(panel('Waiting for approval'), 'time set midnight');
    await viewerOnlySees('Overview', 'time set midnight');
    await shot('usage');
    await button('Deny').click();
    await shows(panel('Waiting for approval'), 'time set noon');
    await button('Approve').click();
    await openPage(page, 'Runs');
    await shows(panel('Run'), 'Done.');
    expect((await stack.rest('GET', '/v1/approvals')).body.items.map(({ status }) => status)).toEqual([
      'approved',
      'denied',
    ]);
    await viewerOnlySees('Runs', '8 blocks in 1 edit');
    for (const tab of [page, viewer]) {
      await shows(panel('Run', tab), 'The build');
      const picture = tab.getByRole('img', { name: 'The build, from the southeast' });
      await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(100);
    }
    await shot('build');
    await confirm('Undo', 'Undo these edits');
    await shows(panel('Run'), 'Undid 1 edit');
    expect(await stack.console('execute if block 5 -60 5 air')).toContain('passed');
  });

  it("shows the bot, and stops another's job", async () => {
    await stack.console('give Lodewright bread 5');
    await stack.console('tp Lodewright 20.5 -60 20.5');
    await stack.tool('memorise', {
      name: 'farm',
      location: { from: { x: -40, y: -61, z: -40 }, to: { x: 10, y: -50, z: -20 } },
    });
    await openPage(page, 'Bot');
    await shows(panel('Inventory'), 'bread');
    expect(await page.getByRole('meter', { name: 'Health' }).getAttribute('aria-valuenow')).toBe('20');
    const other = await stack.newToken({ role: 'operator' });
    const { id } = await stack.tool('travel_to', { x: 900, z: 20 }, other.token);
    await viewerOnlySees('Bot', 'travel to');
    await expect
      .poll(async () => (await stack.rest('GET', `${SERVER}/bot/trail`)).body.items.length)
      .toBeGreaterThan(2);
    await shot('bot');
    await shot('bot-phone', viewer);
    await button('Stop').click();
    await shows(panel('Job'), 'cancelled');
    expect((await stack.tool('job_status', { id })).status).toBe('cancelled');
    await expect
      .poll(async () => (await stack.rest('GET', '/v1/audit?tool=stop_bot')).body.items)
      .toMatchObject([{ outcome: 'ok', principal: { role: 'admin' } }]);
  });

  it('keeps what is whispered to the bot from a viewer, on every route', async () => {
    const stream = await fetch(`${stack.connection.url}${SERVER}/events`, {
      headers: { authorization: `Bearer ${viewerToken.token}` },
    });
    stack.model.on(
      WHISPER,
      decides({ reply: 'The diamonds are safe with me.', remember: WHISPER, task: { title: 'guard the diamonds' } }),
    );
    stack.model.on('guard the diamonds', turn(says('The diamonds are guarded.')));
    await steve.ask(`/msg Lodewright ${WHISPER}`, 'safe with me');
    await shows(marked(panel('Chat brain')), WHISPER);
    await shows(panel('Game brain'), 'guard the diamonds');
    let streamed = '';
    for await (const bytes of stream.body)
      if (/"game-brain","status":"(done|failed)"/.test((streamed += Buffer.from(bytes)))) break;
    expect(streamed).toContain('"tool":"remember"');
    expect(streamed).not.toContain('diamonds');

    const runs = (await stack.rest('GET', '/v1/runs?mode=chat-brain,game-brain')).body.items;
    const reads = [
      ...['/v1/runs', '/v1/audit', ...runs.map(({ id }) => `/v1/runs/${id}`)].map((path) => ['GET', path, undefined]),
      ...['memories', 'memories?query=oak', 'goals?finished=true'].map((path) => [
        'GET',
        `${SERVER}/${path}`,
        undefined,
      ]),
      ['POST', `${SERVER}/tools/recall?reveal=true`, {}],
    ];
    for (const read of reads) {
      expect(JSON.stringify((await stack.rest(...read)).body), read[1]).toContain('diamonds');
      const { status, body } = await stack.rest(...read, viewerToken.token);
      expect([status, JSON.stringify(body).includes('diamonds')], read[1]).toEqual([200, false]);
    }
    await viewerOnlySees('Bot', 'Only operators can read');
  });

  it('searches, edits and deletes memories, and shows the goal tree', async () => {
    const { id } = await stack.tool('remember', { title: 'Mine entrance', body: 'Behind the waterfall' });
    const parent = await stack.tool('goal_add', { title: 'Build a harbour' });
    await stack.tool('goal_add', {
      title: 'Gather logs',
      parent: parent.id,
      doneWhen: { has: { item: 'oak_log', count: 8 } },
    });
    await openPage(page, 'Memory');
    await shows(panel('Goals').locator('[aria-level="2"]'), 'the bot has 8 oak log');
    const whispered = panel('Memories').getByRole('listitem').filter({ hasText: WHISPER });
    await shows(marked(whispered), WHISPER);
    await shows(whispered, 'trust: untrustedby Steve (companion)');
    await shot('memory');
    await viewerOnlySees('Memory', 'Mine entrance');

    await page.getByRole('searchbox').fill('waterfall');
    await expect.poll(() => panel('Memories').getByRole('listitem').count()).toBe(1);
    await button('Edit').click();
    await page.getByLabel('Title').fill('Old mine');
    await button('Save').click();
    await shows(panel('Memories'), 'Old mine');
    expect((await stack.tool('recall', { id })).lines[0]).toMatch(/Old mine.*Behind the waterfall/);
    await confirm('Delete', 'Delete for good');
    await shows(panel('Memories'), 'No memory matches');
  });

  it('follows a round of the vote, with a denial and live tallies, into the history', async () => {
    stack.model.on('plant a forest', turn(says('Planted.')));
    await openPage(page, 'Vote');
    await button('Start a round').click();
    await shows(panel('Now'), 'No entry yet');
    const enter = (player, text) => player.ask(`/msg Lodewright !prompt ${text}`, 'Your entry is');
    await Promise.all([enter(alex, 'plant a forest'), enter(bea, MARKUP)]);
    await shows(marked(panel('Now')), MARKUP);
    await viewerOnlySees('Vote', 'Entered in private');
    await enter(steve, 'dig a moat');
    await shows(panel('Now'), 'Players are voting');
    const entry = (text) => panel('Now').getByRole('listitem').filter({ hasText: text });
    const number = await entry('plant a forest').locator('.number').textContent();
    await Promise.all([steve, bea].map((player) => player.ask(`!vote ${number}`, 'You voted')));
    await confirm('Deny', 'Deny this player', entry('Bea'));
    await shows(entry('Bea'), 'denied');
    await shows(panel('Now'), '2 votes');
    expect(await page.getByRole('timer').textContent()).toMatch(/^0:0\d$/);
    await shot('vote');
    await shows(panel('History'), 'Alex2 voteswon');
  });

  it("shows an error's trace and proposed diff, and applies and reverts it", async () => {
    const path = join(stack.folder, 'plugins/Shop/config.yml');
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, 'currency: emerald\nprice: ten\n');
    await stack.reload({ directories: ['plugins'] });
    stack.model.on(
      'Find the cause of this error, and fix it if you can.',
      turn(calls('str_replace_based_edit_tool', { command: 'str_replace', path, old_str: 'ten', new_str: '10' })),
      turn(says('The price was not a number.')),
    );
    appendFileSync(
      join(stack.connection.practice.directory, 'logs/latest.log'),
      `[12:00:00] [Server thread/ERROR]: Could not pass event PlayerJoinEvent to Shop v1.0\njava.lang.NumberFormatException: ${MARKUP}\n\tat Shop.jar/com.example.Shop.price(Shop.java:7) ~[Shop.jar:?]\n[12:00:01] [Server thread/INFO]: Saved the game\n`,
    );
    await until('the fix', async () => (await stack.rest('GET', '/v1/changes')).body.items.length);
    await openPage(page, 'Overview');
    await shows(page.getByRole('main'), '1 fix waits for review');
    await shot('overview');
    await page.getByRole('link', { name: '1 fix waits for review' }).click();
    const errors = panel("From the server's log");
    await shows(errors, '+price: 10');
    await errors.getByText('Stack trace').click();
    expect(await errors.getByText('Shop.java:7').isVisible()).toBe(true);
    await shot('errors');
    await viewerOnlySees('Errors', 'NumberFormatException');
    await button('Apply', errors).click();
    await expect.poll(() => readFileSync(path, 'utf8')).toContain('price: 10');
    await button('Revert', errors).click();
    await expect.poll(() => readFileSync(path, 'utf8')).toContain('price: ten');
  });

  it('pages and filters the audit log, and charts the usage', async () => {
    for (let call = 0; call < 50; call++) await stack.tool('goal_list');
    await openPage(page, 'Audit log');
    const rows = page.locator('tbody tr');
    await expect.poll(() => rows.count()).toBe(50);
    await button('Next page').click();
    await shows(rows, 'fill_blocks');
    await shot('audit');
    await page.getByLabel('Outcome').selectOption('refused');
    await expect.poll(() => rows.count()).toBe(1);
    await rows.getByRole('button').first().click();
    await shows(rows, 'Held, and denied by admin');

    await openPage(page, 'Usage');
    const { totalTokens } = (await stack.rest('GET', '/v1/usage/days?days=1')).body.items[0];
    expect(totalTokens).toBe(
      (await stack.rest('GET', `/v1/usage?from=${new Date().toISOString().slice(0, 10)}`)).body.total.totalTokens,
    );
    await expect
      .poll(() => page.getByRole('slider').getAttribute('aria-valuetext'))
      .toContain(`${totalTokens.toLocaleString('en')} tokens`);
  });

  it('uploads a schematic, and shows its picture, size and materials', async () => {
    const buffer = schematicOf(['oak_planks', 'oak_planks', 'jigsaw']);
    await openPage(page, 'Schematics');
    await page.getByLabel('Schematic files').setInputFiles([
      { name: "hut &lt; 'b'.schem", mimeType: 'application/octet-stream', buffer },
      { name: 'page.schem', mimeType: 'text/html', buffer: Buffer.from('<html>') },
    ]);
    await button('Upload').click();
    await shows(page.getByRole('alert'), 'page.schem: The file cannot be read: it is a web page');
    for (const text of ['3 × 1 × 1', '2 oak planks', 'The gate forbids']) await shows(panel('Files'), text);
    await shows(panel('Files').getByRole('heading'), "hut &lt; 'b'.schem");
    await expect
      .poll(() =>
        panel('Files')
          .locator('img')
          .evaluate((image) => image.naturalWidth),
      )
      .toBeGreaterThan(50);
    await shot('schematics');
    const [download] = await Promise.all([page.waitForEvent('download'), button('Download').click()]);
    expect(readFileSync(await download.path())).toEqual(buffer);
    await viewerOnlySees('Schematics', '2 blocks');
  });

  it('fits a phone, follows the theme, and works by keyboard', async () => {
    for (const title of PAGES) {
      await openPage(viewer, title);
      await expect.poll(() => viewer.locator('.loading').count()).toBe(0);
      expect(await viewer.evaluate(() => document.documentElement.scrollWidth), title).toBe(375);
      await shot(`phone-${title}`, viewer);
    }
    expect(await viewer.getByRole('link', { name: 'Tokens' }).count()).toBe(0);
    const ground = (tab) => tab.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    expect(await ground(viewer)).not.toBe(await ground(page));
    await viewer.getByRole('button', { name: 'Theme' }).tap();
    expect(await ground(viewer)).toBe(await ground(page));

    await page.reload();
    await shows(page.getByRole('status'), 'Live');
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await shows(page.locator('h1:focus'), 'Runs');
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').getAttribute('aria-label')).toBe('Prompt');
  });

  it('rides out a restart of the gateway, still signed in', async () => {
    const back = stack.kill('gateway');
    await shows(page.getByRole('status'), 'Reconnecting');
    await back();
    await shows(page.getByRole('status'), 'Live');
    stack.model.on('after the restart', turn(says('Still here.')));
    await stack.run('after the restart');
    await shows(panel('Run'), 'Still here.');
  });

  it('creates a token, and signs out the browsers of one that is revoked', async () => {
    await openPage(page, 'Tokens');
    await page.getByLabel('Name').fill('grafana');
    await page.getByLabel('default').check();
    await shot('tokens');
    await button('Create').click();
    const me = await stack.rest('GET', '/v1/me', undefined, await page.getByLabel('The new token').inputValue());
    expect(me.body).toMatchObject({ name: 'grafana', role: 'viewer', allServers: false });
    await confirm('Revoke', 'Revoke for good', page.getByRole('listitem').filter({ hasText: 'watcher' }));
    await shows(viewer.getByRole('main'), 'You are signed out');
    await button('Sign out').click();
    await shows(page.getByRole('heading'), 'Sign in');
  });
});
