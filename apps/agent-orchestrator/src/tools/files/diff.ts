import { decodeFile } from './text-file.ts';

const MAX_DIFF_LENGTH = 100_000;
const DIFF_TIME_MS = 500;

/** For people to read. Applying and reverting use the stored bytes. */
export async function diffOf(path: string, before: Buffer | null, after: Buffer): Promise<string> {
  const { createTwoFilesPatch } = await import('diff');
  const [old, now] = [before ? decodeFile(before).text : '', decodeFile(after).text];
  const from = before ? path : '/dev/null';
  const patch = createTwoFilesPatch(from, path, old, now, undefined, undefined, { context: 3, timeout: DIFF_TIME_MS });
  const diff =
    patch?.replace(/^(Index: .*\n)?=+\n/, '') ?? `--- ${from}\n+++ ${path}\n(Too many lines differ to show.)\n`;
  return diff.length > MAX_DIFF_LENGTH ? `${diff.slice(0, MAX_DIFF_LENGTH)}\n(The rest is not shown.)\n` : diff;
}
