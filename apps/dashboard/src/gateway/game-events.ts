import { useEffect, useEffectEvent, useState } from 'react';
import { useNews } from './stream.ts';

/** History stores an event a moment after the stream tells of it. */
const STORED_MS = 1_000;
const REST_MS = 4_000;

/** Calls `reread` soon after such an event. However many come, that is once in 5 s at most. */
export function useAfterEvents(wants: (kind: string) => boolean, reread: () => unknown): void {
  const [isDue, setDue] = useState(false);
  const [lastAt, setLastAt] = useState(0);
  const run = useEffectEvent(reread);
  useNews('game-event', ({ kind }) => wants(kind) && setDue(true));
  useEffect(() => {
    if (!isDue) return;
    const waitMs = STORED_MS + Math.max(0, lastAt + REST_MS - Date.now());
    const timer = setTimeout(() => {
      setDue(false);
      setLastAt(Date.now());
      run();
    }, waitMs);
    return () => clearTimeout(timer);
  }, [isDue, lastAt]);
}
