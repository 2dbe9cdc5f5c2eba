import { expect, it } from 'vitest';
import { readStartOptions } from './plan.ts';

const serverFor = (flags) => readStartOptions(flags, {}).settings.servers.default;

it.each([
  ['mc.example:25570', { host: 'mc.example', port: 25570, lan: { enabled: false } }],
  ['mc.example', { host: 'mc.example', port: 25565 }],
  ['51234', { host: '127.0.0.1', port: 51234 }],
  ['[::1]:25570', { host: '::1', port: 25570 }],
  ['LAN', { host: '127.0.0.1', lan: { enabled: true } }],
  ['192.0.2.9:lan', { host: '192.0.2.9', lan: { enabled: true } }],
])('takes --join %s', (join, server) => {
  expect(serverFor({ join })).toMatchObject({ ...server, rcon: { enabled: false } });
});

it.each(['', 'host:', 'host:0', '70000', 'http://host:1', 'a b'])('refuses --join %j', (join) => {
  expect(() => serverFor({ join })).toThrow('Give --join HOST:PORT');
});

it.each([{ serverDir: '.' }, { world: '.' }, { server: 'paper' }])('refuses --join with %j', (other) => {
  expect(() => serverFor({ join: 'lan', ...other })).toThrow('Leave one of them out');
});
