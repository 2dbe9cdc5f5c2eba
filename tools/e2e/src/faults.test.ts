import { afterAll, beforeAll, expect, it } from 'vitest';
import { FaultSuite, TARGETS } from './rig/faults/suite.ts';

let suite;
beforeAll(async () => void (suite = await FaultSuite.start()));
afterAll(() => suite?.stop());

it('fails no request and no run in a rolling restart', async () => {
  expect(await suite.rollingRestart()).toEqual([]);
}, 180_000);

it('loses nothing, repeats nothing and keeps its MCP session while each part is killed, and two are frozen', async () => {
  for (const target of TARGETS) await suite.inflict(target, 'SIGKILL');
  for (const target of ['agent-orchestrator', 'mc-connector']) await suite.inflict(target, 'SIGSTOP');

  const { calls, acknowledged, firings, firedTwice, firedOutOfOrder, ...faults } = await suite.findings();
  expect(faults).toEqual({ lostWrites: [], ranTwice: [], unfinishedRuns: [], hung: [], lostSessions: [] });
  expect(acknowledged).toBeGreaterThan(calls / 4);
  expect([firedTwice, firedOutOfOrder, firings > 30]).toEqual([[], [], true]);
}, 360_000);
