import { FaultSuite, TARGETS } from '@lodewright/e2e/faults/suite';
import { atLeast, atMost, type Figure, type Scale } from './figure.ts';

const SIGNALS = ['SIGKILL', 'SIGSTOP'] as const;

export async function benchFaults({ quick }: Scale): Promise<Figure[]> {
  const suite = await FaultSuite.start();
  try {
    const failed = await suite.rollingRestart();
    const slowest = new Map<string, number>();
    let faults = 0;
    for (let round = 0; round < (quick ? 1 : 7); round++) {
      for (const signal of SIGNALS) {
        for (const target of TARGETS) {
          const [name, seconds] = [`${target} after ${signal}`, await suite.inflict(target, signal)];
          slowest.set(name, Math.max(slowest.get(name) ?? 0, seconds));
          faults++;
        }
      }
    }
    const found = await suite.findings();
    for (const line of failed) console.log(`  ${line}`);
    return [
      atLeast('Faults', faults, '', quick ? 16 : 100),
      { name: 'Calls', value: found.calls, unit: '' },
      { name: 'Acknowledged writes', value: found.acknowledged, unit: '' },
      atMost('  lost', found.lostWrites.length, '', 0),
      atMost('Commands that ran twice', found.ranTwice.length, '', 0),
      atLeast("Rules' firings", found.firings, '', 100),
      atMost('  twice', found.firedTwice.length, '', 0),
      atMost('  out of order', found.firedOutOfOrder.length, '', 0),
      atMost('Runs with no final status', found.unfinishedRuns.length, '', 0),
      atMost('Calls that hung', found.hung.length, '', 0),
      atMost('Calls that lost their MCP session', found.lostSessions.length, '', 0),
      atMost('Failures in a rolling restart', failed.length, '', 0),
      ...[...slowest].map(([name, seconds]) => atMost(`Slowest return of ${name}`, seconds, 's', 10)),
    ];
  } finally {
    await suite.stop();
  }
}
