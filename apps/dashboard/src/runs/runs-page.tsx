import type { Page, RunSummary } from '@lodewright/contracts';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Choice, Panel } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { useSession } from '../session.ts';
import { Composer } from './composer.tsx';
import { RunList } from './run-list.tsx';
import { RunView } from './run-view.tsx';

const AGENT = 'api,mcp,code';
const MODES = { [AGENT]: 'Agent', 'chat-brain,game-brain': 'Companion' };
const STATUSES = {
  '': 'Any status',
  running: 'Running',
  queued: 'Queued',
  done: 'Done',
  failed: 'Failed',
  cancelled: 'Cancelled',
  interrupted: 'Interrupted',
};

export function RunsPage({ id }: { id: string | undefined }): ReactNode {
  const { server, isOperator } = useSession();
  const [mode, setMode] = useState(AGENT);
  const [status, setStatus] = useState('');
  const query = { mode, status, limit: 12 };
  // With none picked, the page follows the newest.
  const newest = useRead<Page<RunSummary>>(withQuery('/runs', { server, ...query })).data?.items[0]?.id;
  const shown = id ?? newest;
  const top = useRef<HTMLDivElement>(null);
  useEffect(() => void (id && top.current?.scrollIntoView({ block: 'nearest' })), [id]);

  return (
    <>
      {isOperator && <Composer />}
      <div ref={top} className="anchor" />
      <div className={shown ? 'split' : undefined}>
        {shown && <RunView key={shown} id={shown} />}
        <Panel title="History">
          <div className="row">
            <Choice label="Whose runs" value={mode} options={MODES} onChange={setMode} />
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
