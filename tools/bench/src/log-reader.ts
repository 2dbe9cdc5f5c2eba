import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { appendFile } from 'node:fs/promises';
import { join } from 'node:path';
import { atMost, type Figure } from './figure.ts';

const LINES = 500_000;
const TARGET_LINES_PER_SECOND = 50_000;

/** 100 lines: mostly chat and warnings, and one trace of 20. */
const BLOCK = [
  ...Array.from({ length: 70 }, (_, index) => `[12:00:00] [Server thread/INFO]: <Steve> message number ${index}`),
  ...Array.from({ length: 10 }, () => '[12:00:00] [Server thread/WARN]: Steve moved too quickly! 1.5,0.0,2.5'),
  '[12:00:00] [Server thread/ERROR]: Could not pass event PlayerMoveEvent to Shop v1.0',
  'java.lang.NullPointerException: null',
  ...Array.from({ length: 18 }, (_, index) => `\tat Shop.jar/com.shop.Till.step${index}(Till.java:7) ~[Shop.jar:?]`),
  '',
].join('\n');

/** Appends to the log of a running platform, and reads mc-connector's own metrics. */
export async function benchLogReader(): Promise<Figure[]> {
  const stack = await Stack.start();
  try {
    await stack.botJoined();
    const { health, practice } = stack.connection;
    const url = Object.entries(health).find(([name]) => name.startsWith('mc-connector'))?.[1];
    const metric = async (name: string): Promise<number> => {
      const all = await (await fetch(`${url}/metrics`)).text();
      return Number(new RegExp(`^${name}(?:\\{.*\\})? (\\S+)`, 'm').exec(all)?.[1]);
    };
    const linesRead = (): Promise<number> => metric('lodewright_server_log_lines_total');
    const megabytes = async (): Promise<number> => (await metric('process_resident_memory_bytes')) / 1e6;
    const feed = async (bytes: Buffer, lines: number): Promise<number> => {
      const goal = (await linesRead()) + lines;
      const startedAt = performance.now();
      await appendFile(join(practice.directory, 'logs/latest.log'), bytes);
      await until('the log to be read', async () => (await linesRead()) >= goal, 120_000);
      return (performance.now() - startedAt) / 1000;
    };

    const flood = Buffer.from(BLOCK.repeat(LINES / 100));
    await feed(flood, LINES);
    const warm = await megabytes();
    const rate = (2 * LINES) / ((await feed(flood, LINES)) + (await feed(flood, LINES)));
    const flooded = await megabytes();
    await feed(Buffer.from(`[12:00:00] [Server thread/ERROR]: ${'x'.repeat(10_000_000)}\n`), 1);
    const target = `at least ${TARGET_LINES_PER_SECOND}`;
    return [
      { name: 'Log reader', value: rate, unit: 'lines/s', target, met: rate >= TARGET_LINES_PER_SECOND },
      atMost("mc-connector's growth over 1,000,000 more lines", flooded - warm, 'MB', 20),
      atMost("mc-connector's growth over a 10 MB line", (await megabytes()) - flooded, 'MB', 5),
    ];
  } finally {
    await stack.stop();
  }
}
