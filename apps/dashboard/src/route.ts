import { useSyncExternalStore } from 'react';

export interface Route {
  server: string;
  page: string;
  /** A run's id, on the pages that take one. */
  id: string | undefined;
}

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export const useHash = (): string => useSyncExternalStore(subscribe, () => location.hash);

/** `#/SERVER/PAGE/ID`. The id goes into requests, so only a UUID is taken. */
export function routeOf(hash: string): Route {
  const [, server = '', page = '', id = ''] = hash.split('/');
  return { server, page: page || 'overview', id: /^[\da-f-]{36}$/.test(id) ? id : undefined };
}

export const linkTo = (server: string, page: string, id?: string): string => `#/${server}/${page}${id ? `/${id}` : ''}`;
