import { type getServerStatus, outside, type OutputOf, plainWording } from '@lodewright/contracts';
import type { DailyUsage } from '../../generated/client.ts';
import { formatCount, usageOf, withCacheShare } from '../../runs/usage/tokens.ts';

const TOP = 5;

export interface Status {
  server: OutputOf<typeof getServerStatus>;
  running: number;
  queued: number;
  today: DailyUsage[];
  budget: number;
}

function biggest(rows: DailyUsage[], key: 'name' | 'model'): string {
  return [...new Set(rows.map((row) => row[key]))]
    .map((name) => ({ name, tokens: usageOf(...rows.filter((row) => row[key] === name)).totalTokens }))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, TOP)
    .map(({ name, tokens }) => `${outside(name)} ${formatCount(tokens)}`)
    .join(', ');
}

/** What `admin status` shows, as MiniMessage. */
export function statusReport({ server, running, queued, today, budget }: Status): string {
  const link = ({ state, message }: Status['server']['bot']): string =>
    message ? `${state}. ${outside(plainWording(message))}` : state;
  const { totalTokens, cacheReadShare } = withCacheShare(usageOf(...today));
  const lines = {
    Game: outside(server.version ?? 'version unknown'),
    RCON: link(server.rcon),
    Log: link(server.log),
    Bot: link(server.bot),
    Runs: `${running} running, ${queued} waiting`,
    'Tokens today': `${formatCount(totalTokens)} of ${formatCount(budget)}, ${Math.round(cacheReadShare * 100)}% of input from cache`,
    'By player': biggest(today, 'name'),
    'By model': biggest(today, 'model'),
  };
  return Object.entries(lines)
    .filter(([, value]) => value !== '')
    .map(([label, value]) => `<gray>${label}:</gray> ${value}`)
    .join('<newline>');
}
