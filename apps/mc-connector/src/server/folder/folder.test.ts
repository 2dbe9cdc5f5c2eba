import { parseSettings } from '@lodewright/config';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { gameAddress } from '../config/game-address.ts';
import { rconAddress } from '../rcon/rcon-address.ts';
import { readOperatorLevels } from './ops-file.ts';
import { readServerProperties } from './server-properties.ts';

const UUID = '069a79f4-44e9-4726-a5be-fca90e38aaf5';
const PROPERTIES = 'enable-rcon=true\r\nrcon.password=pä\\:ss\r\nserver-port=25570\r\nserver-ip=0.0.0.0\r\n';
const OPS = JSON.stringify([{ uuid: UUID, name: 'Steve', level: 3 }]);

const settings = (yaml) => parseSettings({ path: 'x.yml', text: `servers: {default: {${yaml}}}` }, {}).servers.default;

function folderWith(files) {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-folder-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

it.each([
  ['UTF-8', (text) => text],
  ['UTF-8 with a BOM', (text) => `\ufeff${text}`],
  ['UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ['ISO-8859-1', (text) => Buffer.from(text, 'latin1')],
])('reads a folder saved as %s', async (_, encode) => {
  const folder = folderWith({ 'server.properties': encode(PROPERTIES), 'ops.json': encode(OPS) });
  expect(await readServerProperties(folder)).toEqual({
    port: 25570,
    rcon: { enabled: true, port: 25575, password: 'pä:ss', broadcasts: true },
    spawnProtection: 16,
    onlineMode: true,
    levelName: 'world',
    whiteList: false,
  });
  expect(await readOperatorLevels(folder)).toEqual(new Map([[UUID, 3]]));
});

describe('server.properties', () => {
  const read = (text) => readServerProperties(folderWith({ 'server.properties': text }));

  it('names a missing file and a bad port', async () => {
    await expect(readServerProperties(folderWith({}))).rejects.toThrow('no server.properties');
    await expect(read('rcon.port=25575 # mine')).rejects.toThrow('rcon.port is not a port');
  });

  it('yields to the settings', async () => {
    const folder = await read(PROPERTIES);
    const mapped = settings('host: game, rcon: {port: 1}');
    expect(gameAddress(mapped, folder)).toEqual({ host: 'game', port: 25570 });
    expect(rconAddress(mapped, folder)).toEqual({ host: 'game', port: 1, password: 'pä:ss' });
  });

  it('tells RCON switched off from an empty password and from no server at all', async () => {
    const [off, empty] = [await read('enable-rcon=false'), await read('enable-rcon=true')];
    expect(() => rconAddress(settings(''), off)).toThrow('switched off: set enable-rcon=true');
    expect(() => rconAddress(settings(''), empty)).toThrow('password is empty');
    expect(() => rconAddress(settings(''))).toThrow('No Minecraft server is set');
  });
});

describe('ops.json', () => {
  it('is read again when it was caught half written', async () => {
    const folder = folderWith({ 'ops.json': OPS.slice(0, 20) });
    const reading = readOperatorLevels(folder);
    setTimeout(() => writeFileSync(join(folder, 'ops.json'), OPS), 30);
    expect(await reading).toEqual(new Map([[UUID, 3]]));
  });

  it('is named when it stays broken', async () => {
    await expect(readOperatorLevels(folderWith({ 'ops.json': '[{' }))).rejects.toThrow('ops.json is not a valid');
  });

  it('makes nobody an operator by name alone, or when it is missing', async () => {
    expect(await readOperatorLevels(folderWith({ 'ops.json': '[{"name":"Steve","level":4}, 1]' }))).toEqual(new Map());
    expect(await readOperatorLevels(folderWith({}))).toEqual(new Map());
  });
});
