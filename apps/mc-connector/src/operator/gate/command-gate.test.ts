import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { CommandGate } from './command-gate.ts';

const ints = (...values) => Buffer.from(Uint32Array.from(values).buffer);

/** A zip of one stored file. */
function pluginJar(description) {
  const [name, body] = [Buffer.from('plugin.yml'), Buffer.from(description)];
  const shared = Buffer.concat([Buffer.alloc(10), ints(crc32(body), body.length, body.length, name.length)]);
  const local = Buffer.concat([ints(0x04034b50), shared, name, body]);
  const index = Buffer.concat([ints(0x02014b50), Buffer.alloc(2), shared, Buffer.alloc(14), name]);
  return Buffer.concat([local, index, ints(0x06054b50, 0, 0x10001, index.length, local.length), Buffer.alloc(2)]);
}

function paper(files, probeReply = 'There are 0 of a max of 20 players online: ') {
  const directory = mkdtempSync(join(tmpdir(), 'lodewright-gate-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  mkdirSync(join(directory, 'plugins'));
  for (const [path, content] of Object.entries(files)) writeFileSync(join(directory, path), content);
  const lists = { 'allowed-commands': ['*'], 'blocked-commands': ['op'], 'blocked-permissions': ['shop.admin.*'] };
  const gate = new CommandGate(
    { settings: { directory } },
    { hasNamespaces: async () => true, read: async () => probeReply },
    { cached: (load) => load },
    { current: { 'run-console-command': lists }, onChange() {} },
  );
  return (command) =>
    gate.admit(command).then(
      ({ text }) => text,
      ({ code, message }) => `${code}: ${message}`,
    );
}

it("reads aliases and permissions from plugins' jars and commands.yml", async () => {
  const admit = paper({
    'plugins/shop.jar': pluginJar(
      'name: Shop\ncommands:\n  buy:\n  wipe:\n    aliases: [Zap]\n    permission: shop.admin.wipe\n',
    ),
    'plugins/broken.jar': 'no zip',
    'commands.yml': 'command-block-overrides: []\naliases:\n  boss:\n  - op $1\n  z: zap\n',
  });
  expect(await admit('buy 1')).toBe('buy 1');
  for (const command of ['wipe', 'shop:zap', 'z'])
    expect(await admit(command)).toMatch(/^refused.*blocked-permissions/);
  expect(await admit('boss Steve')).toMatch(/^refused.*blocked-commands/);
});

it("runs only the game's commands while commands.yml is malformed", async () => {
  const admit = paper({ 'commands.yml': 'aliases: [' });
  expect(await admit('home')).toMatch(/^refused.*commands\.yml/);
  expect(await admit('seed')).toBe('minecraft:seed');
});

it('gives an inner command the namespace only where execute takes one', async () => {
  expect(await paper({})('execute run seed')).toBe('minecraft:execute run minecraft:seed');
  expect(await paper({}, 'Incorrect argument...<--[HERE]')('execute run seed')).toBe('minecraft:execute run seed');
});
