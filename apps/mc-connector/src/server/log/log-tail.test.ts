import fc from 'fast-check';
import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { LineSplitter, MAX_LINE_BYTES } from './line-splitter.ts';
import { LogTail } from './log-tail.ts';

async function follow(existing) {
  const folder = mkdtempSync(join(tmpdir(), 'lodewright-log-'));
  const path = join(folder, 'logs/latest.log');
  if (existing !== undefined) {
    mkdirSync(dirname(path));
    writeFileSync(path, existing);
  }
  const [lines, problems] = [[], []];
  const tail = new LogTail({
    path,
    fallbackEncoding: () => 'windows-1251',
    onLine: (line) => lines.push(line),
    onProblem: (code) => problems.push(code),
  });
  onTestFinished(async () => {
    await tail.stop();
    rmSync(folder, { recursive: true });
  });
  await tail.start();
  return { path, lines, problems, sees: (...expected) => expect.poll(() => lines).toEqual(expected) };
}

it('starts after the last line, even one that is half written', async () => {
  const { path, sees } = await follow('old\nhalf ');
  appendFileSync(path, 'written\nnew\n');
  await sees('new');
});

it('holds back a partial line, and reads CRLF and the fallback encoding', async () => {
  const { path, sees } = await follow('');
  appendFileSync(path, Buffer.concat([Buffer.from('one\r\ncaf'), Buffer.from([0xc3])]));
  await sees('one');
  appendFileSync(path, Buffer.from([0xa9, 13, 10, 0xe4, 0xe0, 10]));
  await sees('one', 'café', 'да');
});

it('finishes a rotated file, then reads the new one from its start', async () => {
  const { path, sees } = await follow('old\n');
  appendFileSync(path, 'last\n');
  renameSync(path, `${path}.1`);
  writeFileSync(path, 'first\n');
  await sees('last', 'first');
});

it('notices truncation, even when the file has already outgrown its old size', async () => {
  const { path, sees } = await follow('old line\n');
  writeFileSync(path, 'a\n');
  await sees('a');
  writeFileSync(path, 'much longer than before\n');
  await sees('a', 'much longer than before');
});

it('waits for a log that does not exist yet', async () => {
  const { path, problems, sees } = await follow(undefined);
  mkdirSync(dirname(path));
  writeFileSync(path, 'first\n');
  await sees('first');
  await expect.poll(() => problems).toEqual(['ENOENT', undefined]);
});

it('cuts a huge line, so that its tail cannot pass for a line', async () => {
  const { path, sees } = await follow('');
  appendFileSync(path, `${'語'.repeat(3_500_000)}\nnext\n`);
  await sees('語'.repeat(Math.floor(MAX_LINE_BYTES / 3)), 'next');
});

it('gives the same lines however the bytes arrive', () => {
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '😀', ' ') });
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 9 }), (lines, size) => {
      const bytes = Buffer.from(lines.map((text) => `${text}\r\n`).join(''));
      const splitter = new LineSplitter(() => 'windows-1252');
      const seen = [];
      for (let at = 0; at < bytes.length; at += size) seen.push(...splitter.push(bytes.subarray(at, at + size)));
      expect(seen).toEqual(lines);
    }),
    { seed: 1 },
  );
});
