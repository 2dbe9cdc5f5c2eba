import type { Change, Page } from '@lodewright/contracts';
import { type ReactNode, useState } from 'react';
import type { ErrorGroup } from '../gateway/answers.ts';
import { usePaged, useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Ago } from '../parts/clock.tsx';
import { Choice, Code, Panel } from '../parts/panel.tsx';
import { PlayerText } from '../parts/player-text.tsx';
import { Empty, Listing, Loaded } from '../parts/states.tsx';
import { some, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { ChangeView } from './change.tsx';

const STATUSES = {
  '': 'Any status',
  proposed: 'Proposed',
  applied: 'Applied',
  reverted: 'Reverted',
  rejected: 'Rejected',
};

function Fixes({ run }: { run: string }): ReactNode {
  return (
    <Loaded reading={useRead<Page<Change>>(withQuery('/changes', { context: run }))}>
      {({ items }) => items.map((change) => <ChangeView key={change.id} change={change} />)}
    </Loaded>
  );
}

function Group({ group }: { group: ErrorGroup }): ReactNode {
  const { server, isOperator } = useSession();
  return (
    <li className="stack">
      <b>
        {visible(group.exception)} {group.source && <span className="soft">in {visible(group.source)}</span>}
      </b>
      {group.message && (
        <p>
          <PlayerText>{group.message}</PlayerText>
        </p>
      )}
      <p className="facts">
        <span>{some(group.count, 'time')}</span>
        <span>
          last seen <Ago at={group.lastSeenAt} />
        </span>
        {group.run ? (
          <a href={linkTo(server, 'runs', group.run)}>What the agent found</a>
        ) : (
          <span>{group.triage === 'off' ? 'triage was not set up' : 'waits for triage'}</span>
        )}
      </p>
      <details>
        <summary>Stack trace</summary>
        <Code>{visible(group.trace)}</Code>
      </details>
      {isOperator && group.run && <Fixes run={group.run} />}
    </li>
  );
}

function Changes(): ReactNode {
  const { server } = useSession();
  const [status, setStatus] = useState('');
  const paged = usePaged<Page<Change>>(withQuery('/changes', { server, status, limit: 5 }), 15_000);
  return (
    <Panel
      title="All changes to files"
      tools={<Choice label="Status" value={status} options={STATUSES} onChange={setStatus} />}
    >
      <Listing
        paged={paged}
        empty={<Empty title="No changes">Each edit that the agent makes or proposes to a file is kept here.</Empty>}
      >
        {(changes) => changes.map((change) => <ChangeView key={change.id} change={change} />)}
      </Listing>
    </Panel>
  );
}

export function ErrorsPage(): ReactNode {
  const { server, isOperator } = useSession();
  const paged = usePaged<Page<ErrorGroup>>(`/servers/${server}/errors?limit=10`, 5_000);
  return (
    <>
      <Panel title="From the server's log">
        <Listing
          paged={paged}
          empty={
            <Empty title="No errors">
              Stack traces in the log are grouped here, each with the fix that the agent proposes.
            </Empty>
          }
        >
          {(groups) => (
            <ul className="entries">
              {groups.map((group) => (
                <Group key={group.id} group={group} />
              ))}
            </ul>
          )}
        </Listing>
      </Panel>
      {isOperator && <Changes />}
    </>
  );
}
