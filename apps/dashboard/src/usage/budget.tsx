import type { ReactNode } from 'react';
import type { UsageRows } from '../gateway/answers.ts';
import { type Reading, useRead } from '../gateway/reading.ts';
import { gatewayNow, withQuery } from '../gateway/rest.ts';
import { Meter } from '../parts/panel.tsx';
import { count, roughly } from '../parts/wording.ts';

export const NEARLY_SPENT = 0.8;

/** In UTC, as budgets are. */
export const dayBefore = (days: number): string =>
  new Date(gatewayNow() - days * 86_400_000).toISOString().slice(0, 10);

export const useToday = (server: string): Reading<UsageRows> =>
  useRead(withQuery('/usage', { server, from: dayBefore(0), limit: 1 }), 15_000);

export const spentShare = ({ total, budget }: UsageRows): number => total.weightedTokens / budget.tokensPerDay;

export function Budget({ today }: { today: UsageRows }): ReactNode {
  const share = spentShare(today);
  const tone = share >= 1 ? 'bad' : share >= NEARLY_SPENT ? 'warn' : undefined;
  return (
    <>
      <p className="figure">
        {count(today.total.weightedTokens)} <small>of {roughly(today.budget.tokensPerDay)} tokens</small>
      </p>
      <Meter label="Today's tokens" value={today.total.weightedTokens} max={today.budget.tokensPerDay} tone={tone} />
    </>
  );
}
