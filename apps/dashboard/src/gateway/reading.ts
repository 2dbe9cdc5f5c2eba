import type { Page } from '@lodewright/contracts';
import { useState } from 'react';
import useSWR, { mutate, type SWRResponse } from 'swr';
import { get, isTransient, pause, type Problem, withQuery } from './rest.ts';

const GATHER_MS = 50;
/** A busy server's events must not use up the token's requests. */
const REST_MS = 400;
const RETRY_MS = 3_000;
const USUAL_EVERY_MS = 5_000;

export type Reading<Answer> = SWRResponse<Answer, Problem>;

/** Reads a route, again when the stream says that it changed, and every `everyMs` for what no event tells of. 0 is never. */
export function useRead<Answer>(
  path: string | null,
  everyMs = USUAL_EVERY_MS,
  keepPreviousData = false,
): Reading<Answer> {
  return useSWR<Answer, Problem>(path, get, {
    refreshInterval: everyMs,
    dedupingInterval: 100,
    keepPreviousData,
    onErrorRetry(problem, _key, _config, retry, options) {
      if (isTransient(problem)) setTimeout(() => void retry(options), RETRY_MS);
    },
  });
}

const stale = new Set<string>();
let isRefreshing = false;

async function refreshStale(): Promise<void> {
  isRefreshing = true;
  while (stale.size > 0) {
    await pause(GATHER_MS);
    const parts = [...stale];
    stale.clear();
    const reads = mutate((key) => typeof key === 'string' && parts.some((part) => key.includes(part)));
    // A newer read discards an older one's answer, so under a flood of events the older is given time to arrive.
    await Promise.all([pause(REST_MS), Promise.race([reads.catch(() => undefined), pause(RETRY_MS)])]);
  }
  isRefreshing = false;
}

/** Reads again each route on the screen that has one of `parts` in it. A burst of calls makes one read. */
export function refresh(...parts: string[]): void {
  for (const part of parts) stale.add(part);
  if (!isRefreshing) void refreshStale();
}

/** So that nothing which one sign-in read is shown to the next. */
export function forgetAll(): void {
  void mutate(() => true, undefined, { revalidate: false });
}

export interface Paged<Answer> {
  reading: Reading<Answer>;
  number: number;
  back?: () => void;
  onward?: () => void;
}

/** One page at a time, so that the longest list costs what the shortest does. */
export function usePaged<Answer extends Page<unknown>>(path: string, everyMs = USUAL_EVERY_MS): Paged<Answer> {
  const [visited, setVisited] = useState({ path, cursors: [] as string[] });
  const cursors = visited.path === path ? visited.cursors : [];
  const reading = useRead<Answer>(withQuery(path, { cursor: cursors.at(-1) }), everyMs);
  const next = reading.data?.next;
  return {
    reading,
    number: cursors.length + 1,
    back: cursors.length > 0 ? () => setVisited({ path, cursors: cursors.slice(0, -1) }) : undefined,
    onward: next ? () => setVisited({ path, cursors: [...cursors, next] }) : undefined,
  };
}
