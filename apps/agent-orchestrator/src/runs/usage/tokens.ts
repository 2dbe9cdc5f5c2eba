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

export function withCacheShare(usage: Usage): Usage & { cacheReadShare: number } {
  const input = usage.totalTokens - usage.outputTokens;
  return { ...usage, cacheReadShare: input === 0 ? 0 : Math.round((usage.cacheReadTokens / input) * 1000) / 1000 };
}

export const formatCount = (count: number): string => count.toLocaleString('en-US');
