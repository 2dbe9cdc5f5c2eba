import type { Page, RunSummary } from '@lodewright/contracts';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Choice, Panel } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import { Composer } from './composer.tsx';
import { RunList } from './run-list.tsx';
import { RunView } from './run-view.tsx';

const WHOSE = { agent: 'Agent', companion: 'Companion' };
const STATUSES = {
  '': 'Any status',
  running: 'Running',
  queued: 'Queued',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
  interrupted: 'Interrupted',
};

/** With none picked, the page follows the newest run. It stays with one until that has ended, so Cancel stays that one's. */
function useFollowed(runs: RunSummary[] = []): string | undefined {
  const [followed, setFollowed] = useState<string>();
  const next = (runs.find(({ id, finishedAt }) => id === followed && !finishedAt) ?? runs[0])?.id;
  if (next !== followed) setFollowed(next);
  return next;
}

export function RunsPage({ id }: { id: string | undefined }): ReactNode {
  const { server, isOperator } = useSession();
  const [whose, setWhose] = useFilter('whose', WHOSE);
  const [status, setStatus] = useFilter('status', STATUSES);
  const query = { mode: whose === 'agent' ? 'api,mcp,code' : 'chat-brain,game-brain', status, limit: 12 };
  const followed = useFollowed(useRead<Page<RunSummary>>(withQuery('/runs', { server, ...query })).data?.items);
  const shown = id ?? followed;
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (id && !document.activeElement?.closest('.follow-up')) top.current?.scrollIntoView({ block: 'nearest' });
  }, [id]);

  return (
    <>
      {isOperator && <Composer />}
      <div ref={top} className="anchor" />
      <div className={shown ? 'split' : undefined}>
        {shown && <RunView id={shown} isPicked={id !== undefined} />}
        <Panel title="History">
          <div className="row">
            <Choice label="Whose runs" value={whose} options={WHOSE} onChange={setWhose} />
            <Choice label="Status" value={status} options={STATUSES} onChange={setStatus} />
          </div>
          <RunList
            query={query}
            current={shown}
            empty={
              <Empty title={status || id ? 'No run matches' : 'No runs yet'}>
                Each step of a run appears here as it happens.
              </Empty>
            }
          />
        </Panel>
      </div>
    </>
  );
}
