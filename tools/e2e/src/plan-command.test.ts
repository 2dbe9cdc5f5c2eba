import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';

const CLI = join(import.meta.dirname, '../../../dist/cli/main.js');
const folder = mkdtempSync(join(tmpdir(), 'lodewright-plan-'));
afterAll(() => rmSync(folder, { recursive: true }));

for (const [path, content] of Object.entries({
  'server.properties': 'level-name=main\n',
  'main/datapacks/sky/pack.mcmeta': '{}',
  'main/datapacks/sky/data/sky/recipe/cloud.json':
    '{"type":"crafting_shapeless","ingredients":["#planks"],"result":"sky:cloud"}',
  'main/datapacks/sky/data/sky/recipe/rain.json': '{',
})) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

const plan = (args, input = '') =>
  spawnSync(process.execPath, [CLI, 'plan', ...args], { input, cwd: folder, env: {}, encoding: 'utf8' });

it("prints a plan from a server's folder, and names the file that it skipped", () => {
  const { stdout, stderr, status } = plan(['sky:cloud', '--count', '2', '--have', 'birch_log=1', '--recipes', '.']);
  expect([stdout, status]).toEqual([
    'The ingredients are at hand.\nSteps\n  1. Make 4 birch_planks from 1 birch_log\n  2. Make 2 sky:cloud from 2 birch_planks\n',
    0,
  ]);
  expect(stderr).toContain('Skipped sky:rain');
});

it("answers each line of standard input in its place, from a datapack's own recipes", () => {
  const lines = [
    '{"item":"sky:cloud","have":{"oak_planks":1}}',
    '',
    'cloud',
    '{"item":"stick","count":0}',
    '{"item":"stick","have":{"oak_planks":2}}',
  ];
  const { stdout, status } = plan(
    ['--recipes', 'main/datapacks/sky'],
    Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le'),
  );
  expect(stdout.trim().split('\n').map(JSON.parse)).toMatchObject([
    {
      craftable: true,
      steps: [
        {
          kind: 'shapeless',
          recipe: 'sky:cloud',
          times: 1,
          inputs: { oak_planks: 1 },
          output: { item: 'sky:cloud', count: 1 },
        },
      ],
    },
    { error: expect.stringMatching(/^Line 3: it is not JSON/) },
    { error: expect.stringMatching(/^Line 4: count must be a whole number/) },
    { craftable: false },
  ]);
  expect(status).toBe(1);
});

it.each([
  [['dimond'], 'The nearest names are diamond'],
  [['stick', '--have', 'oak_log=-1'], 'is not ITEM=AMOUNT'],
  [['stick', '--recipes', 'server.properties'], 'not a zip file'],
])('refuses %j with the cause', (args, cause) => {
  expect(plan(args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
});
