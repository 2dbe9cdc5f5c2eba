import type { Approval, Page } from '@lodewright/contracts';
import { Check, Hand, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Countdown } from '../parts/clock.tsx';
import { Code } from '../parts/panel.tsx';
import { Who } from '../parts/player-text.tsx';
import { visible } from '../parts/wording.ts';
import { useSession } from '../session.ts';

/** The calls that wait for a yes. Oldest first, so that a new one never slides under a pointer that is about to approve. */
export function Approvals(): ReactNode {
  const { server, isOperator } = useSession();
  const { data } = useRead<Page<Approval>>(withQuery('/approvals', { server, status: 'pending' }), 10_000);
  if (!data?.items.length) return null;
  const calls = data.items.toReversed().map(({ id, principal, tool, reason, what, expiresAt }) => (
    <section key={id} className="approval stack" aria-label="Waiting for approval">
      <div className="row">
        <Hand />
        <p className="grow" role="alert">
          <b>
            <Who principal={principal} /> waits to call {tool}.
          </b>{' '}
          {reason}
        </p>
        <Countdown to={expiresAt} />
        {isOperator && (
          <>
            <Action tone="primary" run={() => post(`/approvals/${id}/approve`)}>
              <Check /> Approve
            </Action>
            <Action run={() => post(`/approvals/${id}/deny`)}>
              <X /> Deny
            </Action>
          </>
        )}
      </div>
      <Code>{visible(what)}</Code>
    </section>
  ));
  return <div className="approvals stack">{calls}</div>;
}
