import { type ReactNode, useEffect, useState } from 'react';
import { gatewayNow } from '../gateway/rest.ts';

export function useNow(everyMs: number): number {
  const [now, setNow] = useState(gatewayNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(gatewayNow()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

function age(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 2_880 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1_440)} days ago`;
}

export function Ago({ at }: { at: string }): ReactNode {
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {age(useNow(20_000) - Date.parse(at))}
    </time>
  );
}

export function Countdown({ to }: { to: string }): ReactNode {
  const seconds = Math.max(0, Math.ceil((Date.parse(to) - useNow(250)) / 1_000));
  return (
    <span className="countdown" role="timer">
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}
