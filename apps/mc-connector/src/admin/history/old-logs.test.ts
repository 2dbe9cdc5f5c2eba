import { readGameData } from '@lodewright/game-data';
import { AnnouncementReader } from '@lodewright/minecraft';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { readOldLogs } from './old-logs.ts';
import { PastEvents } from './past-events.ts';

const UUID = '00000000-0000-4000-8000-000000000001';
const reader = new AnnouncementReader(new Map(Object.entries(readGameData('1.21.4', 'language'))));
let directory;
beforeEach(() => mkdirSync(join((directory = mkdtempSync(join(tmpdir(), 'lodewright-logs-'))), 'logs')));
afterEach(() => rmSync(directory, { recursive: true }));

const text = (time, ...messages) =>
  messages.map((message) => `[${time}] [Server thread/INFO]: ${message}\r\n`).join('');
const write = (name, content) => writeFileSync(join(directory, 'logs', name), content);

/** The server's clock is nine hours ahead of UTC. */
async function events(from = 0) {
  write('latest.log', text('08:30:00', 'Done (1.0s)! For help, type "help"'));
  utimesSync(join(directory, 'logs/latest.log'), 0, new Date('2026-03-04T23:30:00.400Z'));
  const [past, all] = [new PastEvents('default', reader, []), []];
  for await (const { at, line } of readOldLogs(directory, from, 'windows-1252')) all.push(...past.of(line, at));
  return all;
}

it("reads rotated logs in order, by the server's own time zone, past a damaged one", async () => {
  const joined = [`UUID of player Bob is ${UUID}`, 'Bob[/203.0.113.9:5000] logged in with entity id 1 at (0, 0, 0)'];
  write('2026-03-02-2.log.gz', gzipSync(text('20:00:00', ...joined)));
  write(
    '2026-03-02-10.log.gz',
    gzipSync(text('21:00:00', 'Bob drowned', 'System chat: Bob has made the advancement [Stone Age]')),
  );
  write('2026-03-03-1.log.gz', 'not gzip');
  write('2026-03-04-1.log', Buffer.from(text('01:00:00', '<[Mod] Bob> olé', 'Bob lost connection: Bye'), 'latin1'));
  const player = { name: 'Bob', uuid: UUID };
  expect(await events()).toMatchObject([
    { kind: 'player_joined', at: '2026-03-02T11:00:00.000Z', player, proved: false },
    { kind: 'player_died', at: '2026-03-02T12:00:00.000Z', player, cause: 'death.attack.drown' },
    { kind: 'advancement', title: 'Stone Age' },
    { kind: 'player_chat', at: '2026-03-03T16:00:00.000Z', text: 'olé' },
    { kind: 'player_left', player },
    { kind: 'server_started', at: '2026-03-04T23:30:00.000Z' },
  ]);
  expect(await events(Date.parse('2026-03-04T20:00:00Z'))).toHaveLength(1);
});

it('keeps no address and no command, and gives each event the same id at each reading', async () => {
  const lines = [
    'Bob[/203.0.113.9:5000] logged in with entity id 1 at (0, 0, 0)',
    ...[
      'Bob issued server command: /login hunter2',
      '<Bob> ./login hunter2',
      '<Bob> 7login hunter2',
      '<Bob> !agent hunter2',
    ],
    ...['/203.0.113.9:5000 lost connection: Timed out', '[Eve] Bob drowned', 'Eve drowned'],
    ...['<Bob> join 203.0.113.9', '<Bob> join 203.0.113.9'],
  ];
  write('2026-03-02-1.log.gz', gzipSync(text('20:00:00', ...lines)));
  const all = await events();
  expect(all.map(({ kind, text }) => text ?? kind)).toEqual([
    'player_joined',
    'join [address]',
    'join [address]',
    'server_started',
  ]);
  expect(JSON.stringify(all)).not.toMatch(/hunter2|203\.0/);
  expect(new Set(all.map(({ id }) => id)).size).toBe(all.length);
  expect(await events()).toEqual(all);
});
