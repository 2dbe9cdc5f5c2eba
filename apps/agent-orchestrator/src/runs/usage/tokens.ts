import type { Settings } from '@lodewright/config';
import type { Usage } from '@lodewright/contracts';
import type { Tokens } from '../../models/conversation.ts';

type Counts = Record<keyof Tokens, number | bigint | null>;

/** One value for each kind of token. */
export function perKind<Value>(of: (kind: keyof Tokens) => Value): Record<keyof Tokens, Value> {
  const kinds = ['inputTokens', 'outputTokens', 'cacheReadTokens', 'cacheWriteTokens'] as const;
  return Object.fromEntries(kinds.map((kind) => [kind, of(kind)])) as Record<keyof Tokens, Value>;
}

/** The sum of any rows that count tokens. */
export function usageOf(...rows: Counts[]): Usage {
  const tokens = perKind((kind) => rows.reduce((total, row) => total + Number(row[kind]), 0));
  return { ...tokens, totalTokens: Object.values(tokens).reduce((total, count) => total + count) };
}

/** Anthropic bills a quarter more for input that it writes to the cache. */
const CACHE_WRITE_WEIGHT = 1.25;

/** What budgets and `agent.max-total-tokens` count: cached tokens by what they cost beside plain input. */
export function weighted(tokens: Tokens, budget: Pick<Settings['budget'], 'cache-read-percent'>): number {
  const cached =
    (tokens.cacheReadTokens * budget['cache-read-percent']) / 100 + tokens.cacheWriteTokens * CACHE_WRITE_WEIGHT;
  return tokens.inputTokens + tokens.outputTokens + Math.ceil(cached);
}

export function withCacheShare(usage: Usage): Usage & { cacheReadShare: number } {
  const input = usage.totalTokens - usage.outputTokens;
  return { ...usage, cacheReadShare: input === 0 ? 0 : Math.round((usage.cacheReadTokens / input) * 1000) / 1000 };
}

export const formatCount = (count: number): string => count.toLocaleString('en-US');
