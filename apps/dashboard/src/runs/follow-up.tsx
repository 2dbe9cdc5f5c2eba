import type { RunSummary } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { post } from '../gateway/rest.ts';
import { Form } from '../parts/action.tsx';
import { useDraft } from '../parts/drafts.ts';
import { linkTo, routeOf } from '../route.ts';
import { useSession } from '../session.ts';
import { PromptBox } from './prompt-box.tsx';

/** The box under a conversation, for the token whose conversation it is. */
export function FollowUp({ last: { id, conversation, mode, player, principal } }: { last: RunSummary }): ReactNode {
  const { me, server } = useSession();
  const [prompt = '', setPrompt] = useDraft<string>(`follow-up ${conversation}`);
  if (principal.id !== `token:${me.id}` || (mode !== 'api' && mode !== 'mcp')) return null;
  const goOn = async (): Promise<void> => {
    const next = await post<{ id: string }>(`/servers/${server}/runs`, {
      prompt,
      mode,
      player: player ?? undefined,
      follows: id,
    });
    setPrompt(undefined);
    location.assign(linkTo(server, 'runs', next.id));
  };
  // Otherwise the page could move on to a newer run while this is being typed.
  const pick = (): void => void (routeOf(location.hash).id ?? location.replace(linkTo(server, 'runs', id)));
  return (
    <div className="composer follow-up" onFocus={pick}>
      <Form run={goOn} submit="Go on">
        <PromptBox
          label="Go on with this conversation"
          placeholder="Answer, or go on, such as: make it taller"
          value={prompt}
          onChange={setPrompt}
        />
      </Form>
    </div>
  );
}
