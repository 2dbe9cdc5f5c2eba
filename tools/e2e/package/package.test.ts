import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, expect, it } from 'vitest';
import { calls, says, turn } from '../src/rig/model.ts';
import { cleanEnvironment, ROOT, Stack } from '../src/rig/stack.ts';

const scratch = mkdtempSync(join(tmpdir(), 'lodewright-package-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }), 120_000);

async function run(cwd, program, ...args) {
  const registry = Object.entries(process.env).filter(([name]) =>
    /^(npm_config_registry|(https?|no)_proxy)$/i.test(name),
  );
  const env = { ...cleanEnvironment(), ...Object.fromEntries(registry) };
  return (await promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 })).stdout;
}

const SOURCES = {
  async 'a tarball'() {
    const printed = await run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', scratch);
    return join(scratch, printed.trim().split('\n').at(-1));
  },
  'a git address': () => `git+${pathToFileURL(ROOT).href}`,
};

it.each(Object.keys(SOURCES))('runs the main job when installed from %s', async (source) => {
  const project = join(scratch, source);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{}');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', await SOURCES[source]());
  const program = join(project, 'node_modules/.bin/lodewright');

  const stack = await Stack.startWith([program, 'start']);
  try {
    const [steve] = await Promise.all([stack.join('Steve'), stack.botJoined()]);
    stack.model.on(
      'give me a diamond',
      turn(calls('execute_code', { code: "await tools.run_console_command({ command: 'give Steve diamond' });" })),
      turn(says('Here it is.')),
    );
    await steve.ask('!agent give me a diamond', 'Here it is.');
    await expect.poll(() => steve.count('diamond')).toBe(1);

    const page = await (await fetch(stack.connection.url)).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], stack.connection.url));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);

    expect(stack.output).toContain(join(project, 'node_modules/lodewright/apps/cli/bin/lodewright.js'));
    expect(JSON.parse(await run(project, program, 'plan', 'stick', '--have', 'oak_log=1', '--json')).craftable).toBe(
      true,
    );
  } finally {
    await stack.stop();
  }
});
