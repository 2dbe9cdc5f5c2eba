import type { Approval, Page } from '@lodewright/contracts';
import { useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { useSession } from '../session.ts';

const NONE: Approval[] = [];

/** The calls that wait for a yes on this server, newest first. */
export function useHeldCalls(): Approval[] {
  const { server } = useSession();
  return useRead<Page<Approval>>(withQuery('/approvals', { server, status: 'pending' })).data?.items ?? NONE;
}

export const useIsHeld = (run: string): boolean => useHeldCalls().some(({ context }) => context === run);
