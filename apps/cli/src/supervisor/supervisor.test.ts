import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { isRunning } from '../data-folder/orphans.ts';
import { nextDelay } from './back-off.ts';
import { LogFile } from './log-file.ts';
import { readLogLine } from './log-line.ts';
import type { ChildSpec } from './supervised-child.ts';
import { Supervisor } from './supervisor.ts';
import { spawnWithWatchdog } from './watchdog.ts';

const STAY = 'setInterval(() => {}, 1000); console.log("up");';
const { signal } = new AbortController();
let folder: string;
let said: string[];
let supervisor: Supervisor;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'lodewright-supervisor-'));
  said = [];
  supervisor = new Supervisor(
    folder,
    (line) => said.push(line),
    () => undefined,
  );
});

afterEach(async () => {
  await supervisor.stop();
  rmSync(folder, { recursive: true });
});

const logOf = (name: string): string => readFileSync(join(folder, `${name}.log`), { encoding: 'utf8', flag: 'a+' });

function script(name: string, code: string): ChildSpec {
  return {
    name,
    launch: () => ({ command: process.execPath, args: ['-e', code], env: {}, cwd: folder, ipc: true }),
    isReady: () => logOf(name).includes('up'),
  };
}

it('doubles the wait up to 30 s, and forgets crashes after a steady run', () => {
  const delays = [0];
  for (let crash = 0; crash < 9; crash++) delays.push(nextDelay(delays.at(-1) ?? 0, 100));
  expect(delays.slice(1)).toEqual([250, 500, 1_000, 2_000, 4_000, 8_000, 16_000, 30_000, 30_000]);
  expect(nextDelay(30_000, 60_000)).toBe(250);
});

it('restarts a child that is killed', async () => {
  await supervisor.add(script('a', STAY), 'service').startAndWait(signal);
  const first = Number(supervisor.pids.a);
  process.kill(first, 'SIGKILL');
  await expect.poll(() => logOf('a')).toBe('up\nup\n');
  expect(supervisor.pids.a).not.toBe(first);
  expect(said).toEqual([expect.stringContaining('[a] Stopped unexpectedly (SIGKILL)')]);
});

it('keeps restarting after the start, ever more slowly, even on a bad setup', async () => {
  supervisor.add(script('a', 'process.exit(78)'), 'service').start();
  await expect.poll(() => said.map((line) => /in (\S+) s/.exec(line)?.[1])).toEqual(['0.25', '0.5', '1']);
});

it("fails the start at once on a bad setup, in the child's own words", async () => {
  const code = 'console.log(JSON.stringify({ level: "fatal", msg: "Set X." })); process.exit(78)';
  const started = supervisor.add(script('a', code), 'service').startAndWait(signal);
  await expect(started).rejects.toThrow('a could not start: Set X.');
  expect(said).toEqual([]);
});

it('fails the start after three crashes', async () => {
  const started = supervisor.add(script('a', 'throw new Error("no luck")'), 'service').startAndWait(signal);
  await expect(started).rejects.toThrow('a could not start: Error: no luck');
  expect(said).toHaveLength(2);
});

it('stops services before what they depend on', async () => {
  const note = (name: string, afterMs: number): string =>
    `process.on('SIGTERM', () => setTimeout(() => { fs.appendFileSync('order.log', '${name} '); process.exit(); }, ${afterMs})); ${STAY}`;
  await supervisor.add(script('store', note('store', 0)), 'backing').startAndWait(signal);
  await supervisor.add(script('service', note('service', 200)), 'service').startAndWait(signal);
  await supervisor.stop();
  expect(logOf('order')).toBe('service store ');
  expect(supervisor.pids).toEqual({});
});

it('kills a child that will not stop, when hurried', async () => {
  await supervisor.add(script('a', `process.on('SIGTERM', () => {}); ${STAY}`), 'service').startAndWait(signal);
  const pid = Number(supervisor.pids.a);
  const stopped = supervisor.stop();
  supervisor.hurry();
  await stopped;
  expect(isRunning(pid)).toBe(false);
});

it.skipIf(process.platform === 'win32')(
  "ends even a hung child when the launcher's end of the watchdog's pipe closes",
  async () => {
    const code = `process.on('SIGTERM', () => {}); fs.writeFileSync('a.log', 'up'); for (;;);`;
    const child = spawnWithWatchdog(script('a', code).launch());
    await expect.poll(() => logOf('a')).toBe('up');
    child.stdio[4]?.destroy();
    await expect.poll(() => child.signalCode).toBe('SIGKILL');
  },
);

it('keeps a log and the one before it within their size', () => {
  const log = new LogFile(join(folder, 'a.log'), (line) => said.push(line), 100);
  for (let line = 100; line < 205; line++) log.write(Buffer.from(`line: ${line}\n`));
  expect(logOf('a')).toMatch(/^line: 200\n.*line: 204\n$/s);
  expect(statSync(join(folder, 'a.log.1')).size).toBe(100);
});

it.each([
  ['{"level":"info","msg":"Ready"}', 'Ready', false],
  ['{"level":"error","msg":"Crashed","err":{"message":"no \\u001b[2Jluck"}}', 'Crashed: no luck', true],
  ['[7] 2026/01/02 03:04:05.678901 [FTL] No port', '[FTL] No port', true],
  ['2026-01-02 03:04:05.678 UTC [7] PANIC:  disk full', 'PANIC:  disk full', true],
  ['[03:04:05] [Server thread/INFO]: <Alex> hello', '[03:04:05] [Server thread/INFO]: <Alex> hello', false],
  ['{broken', '{broken', false],
])('reads the log line %s', (line, text, notable) => {
  expect(readLogLine(line)).toEqual({ text, notable });
});
