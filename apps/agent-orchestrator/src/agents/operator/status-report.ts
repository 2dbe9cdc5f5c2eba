import type { Settings } from '@lodewright/config';
import { type getServerStatus, outside, type OutputOf, plainWording } from '@lodewright/contracts';
import type { DailyUsage } from '../../generated/client.ts';
import { formatCount, usageOf, weighted, withCacheShare } from '../../runs/usage/tokens.ts';

const TOP = 5;

export interface Status {
  server: OutputOf<typeof getServerStatus>;
  running: number;
  queued: number;
  today: DailyUsage[];
  budget: Settings['budget'];
}

function biggest(rows: DailyUsage[], key: 'name' | 'model', budget: Status['budget']): string {
  return [...new Set(rows.map((row) => row[key]))]
    .map((name) => ({ name, tokens: weighted(usageOf(...rows.filter((row) => row[key] === name)), budget) }))
    .sort((a, b) => b.tokens - a.tokens)
    .slice(0, TOP)
    .map(({ name, tokens }) => `${outside(name)} ${formatCount(tokens)}`)
    .join(', ');
}

/** What `admin status` shows, as MiniMessage. */
export function statusReport({ server, running, queued, today, budget }: Status): string {
  const link = ({ state, message }: Status['server']['bot']): string =>
    message ? `${state}. ${outside(plainWording(message))}` : state;
  const usage = withCacheShare(usageOf(...today));
  const lines = {
    Game: outside(server.version ?? 'version unknown'),
    RCON: server.botAlone ? 'off. The bot has joined alone.' : link(server.rcon),
    Log: link(server.log),
    Bot: link(server.bot),
    Runs: `${running} running, ${queued} waiting`,
    'Tokens today': `${formatCount(weighted(usage, budget))} of ${formatCount(budget['tokens-per-day'])}, ${Math.round(usage.cacheReadShare * 100)}% of input from cache`,
    'By player': biggest(today, 'name', budget),
    'By model': biggest(today, 'model', budget),
  };
  return Object.entries(lines)
    .filter(([, value]) => value !== '')
    .map(([label, value]) => `<gray>${label}:</gray> ${value}`)
    .join('<newline>');
}
