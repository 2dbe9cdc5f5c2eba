import { expect, it } from 'vitest';
import { MAX_INDEX_LENGTH } from './loop/toolbox.ts';
import { probesFor } from './probes.ts';

/** For the wire format's wrapping of each tool, and for the first message, which gives the game brain its state. */
const ROOM = { tool: 45, rest: 1_000 };

it.each([
  ['agent', 16_000],
  ['game-brain', 12_000],
])("the %s's first request, however many tools are added, fits %i bytes", (role, limit) => {
  const { system, tools } = probesFor({ directories: ['plugins'] })[role];
  const index = /\w+: .*/.exec(tools.find(({ name }) => name === 'describe_tools').description)[0];
  const bytes = Buffer.byteLength(JSON.stringify([system, tools])) - index.length + MAX_INDEX_LENGTH;
  // While there is room, every tool is named.
  expect(index).toContain('dig_block');
  expect(bytes + tools.length * ROOM.tool + ROOM.rest).toBeLessThanOrEqual(limit);
});
