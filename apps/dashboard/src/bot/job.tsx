import type { SelfView } from '@lodewright/tools';
import { Square } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { JobNews } from '../gateway/answers.ts';
import { post } from '../gateway/rest.ts';
import { useNews } from '../gateway/stream.ts';
import { Action } from '../parts/action.tsx';
import { Badge, Meter, Panel } from '../parts/panel.tsx';
import { Empty } from '../parts/states.tsx';
import { count, duration, spoken } from '../parts/wording.ts';
import { useSession } from '../session.ts';

// These two enclose a player's text within our own wording.
const MARKS = /[\uFFF9\uFFFB]/g;

export function Job({ running }: { running: SelfView['job'] }): ReactNode {
  const { server, isOperator } = useSession();
  const [ended, setEnded] = useState<JobNews>();
  useNews('job', (job) => job.status !== 'running' && setEnded(job));
  const job = running && running.id !== ended?.id ? running : ended;
  const stop = isOperator && job?.status === 'running' && (
    <Action tone="danger" run={() => post(`/servers/${server}/bot/stop`)}>
      <Square /> Stop
    </Action>
  );
  return (
    <Panel title="Job" tools={stop}>
      {job ? (
        <>
          <div className="row">
            <b className="grow sentence">{spoken(job.kind)}</b>
            <Badge status={job.status} />
          </div>
          {job.progress.total !== null && <Meter label="Progress" value={job.progress.done} max={job.progress.total} />}
          <p className="facts">
            <span>{(job.error?.message ?? job.progress.step).replace(MARKS, '')}</span>
            {job.progress.total !== null && (
              <span>
                {count(job.progress.done)} of {count(job.progress.total)}
              </span>
            )}
            {'seconds' in job && <span>{duration(job.seconds * 1_000)}</span>}
          </p>
        </>
      ) : (
        <Empty title="The bot is idle">
          Try <code>!bot get oak_log 4</code> in the game.
        </Empty>
      )}
    </Panel>
  );
}
