// Types what docs/tutorial.md says, on the world that a newcomer gets. With PICTURES set to a folder, it takes the pictures too.
import { exec } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium, newTab, openPage, signInLink } from './rig/browser.ts';
import { calls, says, turn } from './rig/model.ts';
import { cleanEnvironment, CLI, ROOT, Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const { PICTURES } = process.env;
const HUT = { from: { x: 29, y: 64, z: -2 }, to: { x: 43, y: 75, z: 10 } };

/** Each command after a `$`, with its indented lines, and the lines of its answer that the page shows. */
const [start, ...steps] = [...readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8').matchAll(/```console\n([^]*?)```/g)]
  .flatMap(([, block]) => [...block.matchAll(/^\$ (.*\n(?: .*\n)*)((?:[^$].*\n)*)/gm)])
  .map(([, command, answer]) => ({ command: command.trim(), lines: answer.split('\n').filter(Boolean) }));

function type(command, stack) {
  const quiet = { npm_config_offline: 'true', npm_config_update_notifier: 'false' };
  const env = { ...cleanEnvironment(), ...quiet, LODEWRIGHT_DATA_DIR: stack.dataDir };
  return new Promise((resolve) =>
    exec(command, { cwd: ROOT, env }, (error, stdout, stderr) =>
      resolve({ failed: error !== null, output: stdout + stderr }),
    ),
  );
}

async function photographer(stack) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const tab = await newTab(browser, { viewport: { width: 1180, height: 720 } });
  await tab.goto(await signInLink(stack));
  const page = (title, text, name) => async () => {
    await openPage(tab, title);
    await tab.getByText(text).first().waitFor();
    await expect.poll(() => tab.locator('.loading').count()).toBe(0);
    await expect.poll(() => tab.getByText('Drawing…').count()).toBe(0);
    await tab.screenshot({ path: join(PICTURES, name), fullPage: title === 'Runs' });
  };
  return {
    'time set': page('Overview', 'Bot connected', 'overview.png'),
    build_structure: async () =>
      writeFileSync(join(PICTURES, 'hut.png'), (await stack.tool('render_view', HUT)).png, 'base64'),
    obtain: page('Bot', 'The bot has 1', 'bot.png'),
    lantern: page('Runs', 'in 1 edit', 'run.png'),
  };
}

it('works as the tutorial says', async () => {
  const script = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).scripts.start;
  expect(start.command).toBe('npm start');
  const stack = await Stack.startWith(script.split(' '), { practice: { world: 'survival' } });
  onTestFinished(() => stack.stop());
  await Promise.all([stack.botJoined(), until('the notice', () => stack.output.includes(start.lines[0]))]);
  stack.model.on(
    'put a lantern on the floor of the hut at 36 67 4',
    turn(calls('run_console_command', { command: 'setblock 36 67 4 lantern' })),
    turn(says('The lantern is lit.')),
  );
  const pictures = Object.entries(PICTURES ? await photographer(stack) : {});

  for (const [index, { command, lines }] of steps.entries()) {
    // npx takes a second to find the program, which need be shown only once.
    const typed = index === 0 ? command : command.replace('npx --no-install lodewright', `node "${CLI}"`);
    const { failed, output } = await type(typed, stack);
    expect(failed, output).toBe(lines[0]?.startsWith('refused') ?? false);
    for (const line of lines) expect(output, command).toContain(line);
    await pictures.find(([words]) => command.includes(words))?.[1]();
  }
  for (const block of ['33 67 2 oak_planks', '39 67 4 oak_planks', '36 68 6 spruce_door', '36 67 4 lantern'])
    expect(await stack.console(`execute if block ${block}`), block).toContain('passed');
});
