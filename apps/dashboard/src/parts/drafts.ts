import { Kept, useKept } from '../gateway/kept.ts';
import { signIn } from '../gateway/rest.ts';

const drafts = new Kept('lodewright.drafts', 'sessionStorage');
signIn.subscribe(() => drafts.set(null));

const parsed = (json: string | null): Record<string, unknown> => JSON.parse(json ?? '{}') as Record<string, unknown>;

/** What somebody has typed and not sent. It outlives a move of its list, Back and a reload, until the tab or the sign-in ends. */
export function useDraft<Draft>(key: string): [Draft | undefined, (draft: Draft | undefined) => void] {
  return [
    parsed(useKept(drafts))[key] as Draft | undefined,
    (draft) => drafts.set(JSON.stringify({ ...parsed(drafts.get()), [key]: draft })),
  ];
}
