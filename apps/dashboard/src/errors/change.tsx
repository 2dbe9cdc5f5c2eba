import type { Change } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Badge, Code } from '../parts/panel.tsx';
import { Who } from '../parts/player-text.tsx';
import { visible } from '../parts/wording.ts';
import { useSession } from '../session.ts';

const LINE_KINDS: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };

function Diff({ diff }: { diff: string }): ReactNode {
  const lines = diff.trimEnd().split('\n');
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  return (
    <Code>
      {lines.slice(Math.max(0, firstHunk)).map((line, index) => (
        <span key={index} className={`diff ${LINE_KINDS[line.charAt(0)] ?? ''}`}>
          {visible(line)}
        </span>
      ))}
    </Code>
  );
}

export function ChangeView({ change }: { change: Change }): ReactNode {
  const { isOwner } = useSession();
  const { id, status } = change;
  const decide = (decision: string) => () => post(`/changes/${id}/${decision}`);
  return (
    <div className="stack change">
      <div className="row">
        <code className="grow">{visible(change.path)}</code>
        <Badge status={status} />
        {isOwner && status !== 'applied' && (
          <Action tone="primary" run={decide('apply')}>
            Apply
          </Action>
        )}
        {isOwner && status === 'proposed' && (
          <Action confirm="Reject this change" run={decide('reject')}>
            Reject
          </Action>
        )}
        {isOwner && status === 'applied' && (
          <Action confirm={change.creates ? 'Delete the file' : undefined} run={decide('revert')}>
            Revert
          </Action>
        )}
      </div>
      <Diff diff={change.diff} />
      <p className="facts">
        <Who principal={change.principal} />
        <Ago at={change.createdAt} />
        <span>Players may have written parts of a diff.</span>
      </p>
    </div>
  );
}
