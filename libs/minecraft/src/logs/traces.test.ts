import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseLogLine } from './log-line.ts';
import { scrub } from './scrub.ts';
import { TraceAssembler } from './trace-assembler.ts';

const WARN = '[12:00:00] [Server thread/WARN]: ';
const HEAD = `${WARN}Task #7 for Shop v1.0 generated an exception`;
const body = (message = 'no') => [
  'java.lang.RuntimeException: outer',
  '\tat org.bukkit.Task.run(Task.java:1)',
  '\tSuppressed: java.io.IOException: aside',
  '\t\tat a.B.close(B.java:1)',
  `Caused by: java.lang.IllegalStateException: ${message}`,
  '\tat shop-1.0.jar/com.shop.Till.open(Till.java:7) ~[shop-1.0.jar:?]',
  '\t... 1 more',
];

function assemble(lines) {
  const traces = [];
  const assembler = new TraceAssembler((trace) => traces.push(trace));
  for (const line of lines) assembler.push(line, parseLogLine(line));
  assembler.sweep();
  assembler.sweep();
  return traces;
}

it.each([
  ['one header', [HEAD, ...body()], 'Shop'],
  ['frames with no tab', [HEAD, ...body().map((line) => line.trim())], 'Shop'],
  ['a message of several lines', [HEAD, ...body('no\nreally').flatMap((line) => line.split('\n'))], 'Shop'],
  ['a header on every line', body().map((line) => WARN + line), 'shop'],
  ['another thread in between', body().flatMap((line) => [WARN + line, '[12:00:00] [Chat/INFO]: <Al> hi']), 'shop'],
  [
    'a stack overflow',
    [HEAD, ...body().slice(0, 1), ...Array(1_024).fill('\tat a.B.c(B.java:1)'), ...body().slice(4)],
    'Shop',
  ],
])('finds the root cause and the plugin in a trace with %s', (_name, lines, source) => {
  expect(assemble(lines)).toMatchObject([{ exception: 'java.lang.IllegalStateException', message: 'no', source }]);
});

it('finds none in chat that imitates one, or in a plain warning', () => {
  expect(assemble(['[12:00:00] [Server thread/INFO]: <Al> hi', ...body(), `${WARN}Can't keep up!`])).toEqual([]);
});

it('groups traces whatever their messages hold, forged frames included', () => {
  const [{ signature }] = assemble([HEAD, ...body()]);
  fc.assert(
    fc.property(fc.string(), fc.nat(), (text, id) => {
      const lines = body(`${text}\nat forged.F${id}.go(F.java:1)`).flatMap((line) => line.split('\n'));
      expect(assemble([HEAD, ...lines]).map((trace) => trace.signature)).toEqual([signature]);
    }),
    { seed: 4 },
  );
});

it('strips any IP address', () => {
  const addresses = fc.oneof(
    fc.ipV4(),
    fc.ipV6().filter((address) => !address.endsWith('::') && !address.includes('.')),
  );
  fc.assert(
    fc.property(addresses, (address) => void expect(scrub(`to /${address} failed`)).toBe('to /[address] failed')),
    { seed: 4 },
  );
});

it.each([
  'jdbc:mysql://root:hunter2@db/x',
  'jdbc:mysql://db/x?user=a&password=hunter2&ssl=true',
  'Command exception: /login hunter2',
  'password: "a hunter2"',
])('strips the password from %s', (line) => {
  expect(scrub(line)).not.toContain('hunter2');
});
