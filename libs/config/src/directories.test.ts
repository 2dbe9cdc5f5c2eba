import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { parseSettings } from './load.ts';

const home = mkdtempSync(join(tmpdir(), 'lodewright-'));
mkdirSync(join(home, 'mc/plugins'), { recursive: true });
writeFileSync(join(home, 'mc/server.properties'), 'level-name=maps/main\n');
symlinkSync(join(home, 'mc'), join(home, 'link'));
afterAll(() => rmSync(home, { recursive: true }));

const parse = (entries, more = '') =>
  parseSettings(
    {
      path: join(home, 'lodewright.yml'),
      text: `servers: { default: { directory: mc } }\ndirectories: [${entries}]\n${more}`,
    },
    { LODEWRIGHT_DATA_DIR: join(home, 'ours/data') },
  );

it.each([
  ['mc', "contains a server's root"],
  ['link', "contains a server's root"],
  ['mc/maps', 'contains a world'],
  ['mc/maps/main/datapacks', 'inside a world'],
  ['mc/logs', "a server's logs"],
  ['ours', "Lodewright's data"],
  ['mc/plugins, other/plugins', 'the same last name'],
])('refuses the directories %s', (entries, why) => {
  expect(() => parse(entries)).toThrow(why);
});

it('takes a plugins folder, which a vote of the type code must name', () => {
  const vote = parse('mc/plugins', 'prompt-vote: { type: code, directory: plugins }')['prompt-vote'];
  expect(vote.directory).toBe(join(home, 'mc/plugins'));
  expect(() => parse('mc/plugins', 'prompt-vote: { type: code }')).toThrow('prompt-vote.directory');
});
