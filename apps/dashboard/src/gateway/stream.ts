import type { Verdict } from '@lodewright/contracts';
import type { SelfView } from '@lodewright/tools';
import { createParser } from 'eventsource-parser';
import { useEffect, useEffectEvent, useState } from 'react';
import type { BotNews, JobNews } from './answers.ts';
import { refresh } from './reading.ts';
import { pause, send } from './rest.ts';

/** The gateway sends something every 15 s. */
const SILENCE_MS = 35_000;
const BACK_OFF_MS = { first: 500, most: 8_000 };

/** The routes that each event, or kind of game event, makes stale. */
const STALE: Record<string, string[]> = {
  run: ['/runs', '/usage', '/changes', '/errors', '/memories', '/goals', '/bot/tasks'],
  approval: ['/approvals'],
  vote: ['/vote'],
  job: ['/map', '/bot/job'],
  player_joined: ['/players'],
  player_left: ['/players'],
};

interface News {
  'bot-state': SelfView & { bot: string };
  'bot-event': BotNews;
  job: JobNews;
  approval: Verdict;
  'game-event': { kind: string };
}

export type StreamState = 'connecting' | 'live' | 'reconnecting';

const news = new EventTarget();

/** Returns when the stream ends or falls silent. It uses `fetch`, since an EventSource cannot send a header. */
async function listen(server: string, stop: AbortSignal, onOpen: () => void): Promise<void> {
  const silent = new AbortController();
  let watchdog = setTimeout(() => silent.abort(), SILENCE_MS);
  const parser = createParser({
    onEvent({ event = '', data }) {
      const detail = JSON.parse(data) as { status?: string; kind?: string };
      // A job reports many times a second, and the map is polled meanwhile.
      if (event !== 'job' || detail.status !== 'running')
        refresh(...(STALE[event === 'game-event' ? (detail.kind ?? '') : event] ?? []));
      news.dispatchEvent(new CustomEvent(event, { detail }));
    },
  });
  try {
    const { body } = await send('GET', `/servers/${server}/events`, { signal: AbortSignal.any([stop, silent.signal]) });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    for (let isFirst = true; reader; isFirst = false) {
      const { value } = await reader.read();
      if (value === undefined) return;
      if (isFirst) onOpen();
      clearTimeout(watchdog);
      watchdog = setTimeout(() => silent.abort(), SILENCE_MS);
      parser.feed(value);
    }
  } finally {
    clearTimeout(watchdog);
  }
}

async function follow(server: string, stop: AbortSignal, tell: (state: StreamState) => void): Promise<void> {
  let waitMs = BACK_OFF_MS.first;
  while (!stop.aborted) {
    await listen(server, stop, () => {
      waitMs = BACK_OFF_MS.first;
      tell('live');
      // Events are not replayed, so whatever was missed is read.
      refresh('/');
    }).catch(() => undefined);
    if (stop.aborted) return;
    tell('reconnecting');
    await pause(waitMs * (0.5 + Math.random() / 2));
    waitMs = Math.min(waitMs * 2, BACK_OFF_MS.most);
  }
}

/** Keeps a server's stream open while the tab is in view. A browser has six connections to a host, for all its tabs. */
export function useStream(server: string): StreamState {
  const [state, setState] = useState<StreamState>('connecting');
  useEffect(() => {
    let following: AbortController | undefined;
    const restart = (): void => {
      following?.abort();
      following = new AbortController();
      setState('connecting');
      if (!document.hidden) void follow(server, following.signal, setState);
    };
    restart();
    document.addEventListener('visibilitychange', restart);
    return () => {
      following?.abort();
      document.removeEventListener('visibilitychange', restart);
    };
  }, [server]);
  return state;
}

export function useNews<Name extends keyof News>(name: Name, onNews: (data: News[Name]) => void): void {
  const hear = useEffectEvent((event: Event) => onNews((event as CustomEvent<News[Name]>).detail));
  useEffect(() => {
    const listener = (event: Event): void => hear(event);
    news.addEventListener(name, listener);
    return () => news.removeEventListener(name, listener);
  }, [name]);
}
