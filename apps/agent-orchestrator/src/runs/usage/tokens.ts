import type { Usage } from '@lodewright/contracts';
import type { Tokens } from '../../models/conversation.ts';

type Counts = Record<keyof Tokens, number | bigint | null>;

/** The sum of any rows that count tokens. */
export function usageOf(...rows: Counts[]): Usage {
  const sum = (key: keyof Tokens): number => rows.reduce((total, row) => total + Number(row[key]), 0);
  const tokens = {
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
  };
  return { ...tokens, totalTokens: Object.values(tokens).reduce((total, count) => total + count) };
}

export function withCacheShare(usage: Usage): Usage & { cacheReadShare: number } {
  const input = usage.totalTokens - usage.outputTokens;
  return { ...usage, cacheReadShare: input === 0 ? 0 : Math.round((usage.cacheReadTokens / input) * 1000) / 1000 };
}

/** For a Prisma update. */
export function increments(tokens: Tokens): Record<keyof Tokens, { increment: number }> {
  return {
    inputTokens: { increment: tokens.inputTokens },
    outputTokens: { increment: tokens.outputTokens },
    cacheReadTokens: { increment: tokens.cacheReadTokens },
    cacheWriteTokens: { increment: tokens.cacheWriteTokens },
  };
}

export const formatCount = (count: number): string => count.toLocaleString('en-US');
