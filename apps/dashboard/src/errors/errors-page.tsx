import type { Change, Page } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import type { ErrorGroup } from '../gateway/answers.ts';
import { usePaged, useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Ago } from '../parts/clock.tsx';
import { Badge, Choice, Code, Panel } from '../parts/panel.tsx';
import { Untrusted } from '../parts/player-text.tsx';
import { Empty, Listing, Loaded } from '../parts/states.tsx';
import { some, visible } from '../parts/wording.ts';
import { linkTo, useFilter } from '../route.ts';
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

function Triage({ triage, run, runStatus }: ErrorGroup): ReactNode {
  const { server } = useSession();
  if (!run) return <span>{triage === 'off' ? 'triage was not set up' : 'waits for triage'}</span>;
  if (!runStatus) return <span>its triage is no longer kept</span>;
  const words = { done: 'What the agent found', queued: 'Watch it', running: 'Watch it' }[runStatus as string];
  return (
    <>
      <Badge status={runStatus}>triage {runStatus}</Badge>
      <a href={linkTo(server, 'runs', run)}>{words ?? 'Why it did not finish'}</a>
    </>
  );
}

function Group({ group }: { group: ErrorGroup }): ReactNode {
  const { isOperator } = useSession();
  return (
    <li className="stack">
      <b>
        {visible(group.exception)} {group.source && <span className="soft">in {visible(group.source)}</span>}
      </b>
      {group.message && (
        <p>
          <Untrusted>{group.message}</Untrusted>
        </p>
      )}
      <p className="facts">
        <span>{some(group.count, 'time')}</span>
        <span>
          last seen <Ago at={group.lastSeenAt} />
        </span>
        <Triage {...group} />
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
  const [status, setStatus] = useFilter('status', STATUSES);
  const paged = usePaged<Page<Change>>(withQuery('/changes', { server, status, limit: 5 }));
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
  const paged = usePaged<Page<ErrorGroup>>(`/servers/${server}/errors?limit=10`);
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
