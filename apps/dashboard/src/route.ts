import { useSyncExternalStore } from 'react';

export interface Route {
  server: string;
  page: string;
  /** A run's id, on the pages that take one. */
  id: string | undefined;
}

type Filters = Record<string, string | undefined>;

function subscribe(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export const useHash = (): string => useSyncExternalStore(subscribe, () => location.hash);

const pathOf = (hash: string): string => hash.replace(/\?.*/s, '');
const filtersOf = (hash: string): Filters => Object.fromEntries(new URLSearchParams(hash.slice(pathOf(hash).length)));

function withFilters(path: string, filters: Filters): string {
  const pairs = Object.entries(filters).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

/** `#/SERVER/PAGE/ID?FILTERS`. The id goes into requests, so only a UUID is taken. */
export function routeOf(hash: string): Route {
  const [, server = '', page = '', id = ''] = pathOf(hash).split('/');
  return { server, page: page || 'overview', id: /^[\da-f-]{36}$/.test(id) ? id : undefined };
}

export const linkTo = (server: string, page: string, id?: string, filters: Filters = {}): string =>
  withFilters(`#/${server}/${page}${id ? `/${id}` : ''}`, filters);

export const useFilters = (): Filters => filtersOf(useHash());

/**
 * A filter that lives in the address, so that a reload and a link keep it. Changing it adds no step to Back. With
 * `options`, any other value counts as the first of them.
 */
export function useFilter(name: string, options?: Record<string, string>): [string, (value: string) => void] {
  const given = useFilters()[name] ?? '';
  const [usual = ''] = Object.keys(options ?? {});
  const change = (value: string): void => {
    const filters = { ...filtersOf(location.hash), [name]: value === usual ? '' : value };
    history.replaceState(null, '', withFilters(pathOf(location.hash) || '#/', filters));
    // At once, or a field that shows it would lose its caret.
    dispatchEvent(new Event('hashchange'));
  };
  return [!options || Object.hasOwn(options, given) ? given : usual, change];
}
