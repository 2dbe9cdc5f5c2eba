import type { Page } from '@lodewright/contracts';
import type { Server } from '../gateway/answers.ts';
import { type Reading, useRead } from '../gateway/reading.ts';

export const useServers = (): Reading<Page<Server>> => useRead('/servers', 5_000);

/** Undefined until it is known. It is a setting, so it is read once. */
export function useHasRcon(server: string): boolean | undefined {
  const items = useRead<Page<Server>>('/servers', 0).data?.items;
  return items && !items.find(({ id }) => id === server)?.botAlone;
}
