import type { Approval, Verdict } from '@lodewright/contracts';
import { Check, Hand, X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { post } from '../gateway/rest.ts';
import { useNews } from '../gateway/stream.ts';
import { Action } from '../parts/action.tsx';
import { Countdown } from '../parts/clock.tsx';
import { Badge, Code } from '../parts/panel.tsx';
import { Who } from '../parts/player-text.tsx';
import { visible } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import { useHeldCalls } from './held-calls.ts';

const LINGER_MS = 3_000;

interface CallProps {
  call: Approval;
  isPending: boolean;
  leave: (id: string) => void;
}

/** Once it is answered it says so in its own place for a moment, so that the next does not slide under a pointer. */
function HeldCall({ call: { id, principal, tool, reason, what, expiresAt }, isPending, leave }: CallProps): ReactNode {
  const { isOperator } = useSession();
  const [verdict, setVerdict] = useState<Verdict>();
  useNews('approval', (news) => news.id === id && news.status !== 'pending' && setVerdict(news));
  useEffect(() => {
    if (isPending) return;
    const timer = setTimeout(() => leave(id), LINGER_MS);
    return () => clearTimeout(timer);
  }, [id, isPending, leave]);
  const waits = isPending && !verdict;
  const answer = (verb: string) => async () => setVerdict(await post<Verdict>(`/approvals/${id}/${verb}`));
  return (
    <section
      className={waits ? 'approval stack' : 'approval stack over'}
      aria-label={waits ? 'Waiting for approval' : 'No longer waiting'}
    >
      <div className="row">
        <Hand />
        <p className="grow" role="alert">
          <b>
            <Who principal={principal} /> asks to call {tool}.
          </b>{' '}
          {reason}
        </p>
        <div className="answer">
          <div className="row">
            <Countdown to={expiresAt} />
            {isOperator && (
              <>
                <Action tone="primary" run={answer('approve')}>
                  <Check /> Approve
                </Action>
                <Action run={answer('deny')}>
                  <X /> Deny
                </Action>
              </>
            )}
          </div>
          {!waits && (
            <p className="verdict">
              <Badge status={verdict?.status ?? 'over'} />
              {verdict?.decidedBy && (
                <span className="line">
                  by <Who principal={verdict.decidedBy} />
                </span>
              )}
            </p>
          )}
        </div>
      </div>
      <Code>{visible(what)}</Code>
    </section>
  );
}

/** The calls that wait for a yes. Oldest first, so that a new one moves no other. */
export function Approvals(): ReactNode {
  const pending = useHeldCalls();
  const [shown, setShown] = useState<Approval[]>([]);
  const [leave] = useState(() => (id: string) => setShown((calls) => calls.filter((call) => call.id !== id)));
  const added = pending.filter(({ id }) => !shown.some((call) => call.id === id));
  if (added.length > 0) setShown([...shown, ...added.toReversed()]);
  if (shown.length === 0) return null;
  return (
    <div className="approvals stack">
      {shown.map((call) => (
        <HeldCall key={call.id} call={call} isPending={pending.some(({ id }) => id === call.id)} leave={leave} />
      ))}
    </div>
  );
}
