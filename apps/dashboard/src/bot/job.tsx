import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LastJob } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Badge, Meter, Panel } from '../parts/panel.tsx';
import { Who } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { count, duration, spoken, visible } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import { useChosenBot } from './chosen-bot.ts';

function Progress({ kind, status, progress, principal, seconds, outcome }: NonNullable<LastJob['job']>): ReactNode {
  return (
    <>
      <div className="row">
        <b className="grow sentence">{spoken(kind)}</b>
        <Badge status={status} />
      </div>
      {progress.total !== null && <Meter label="Progress" value={progress.done} max={progress.total} />}
      <p className="sentence">{visible(outcome ?? progress.step)}</p>
      <p className="facts">
        <span>
          for <Who principal={principal} />
        </span>
        {progress.total !== null && (
          <span>
            {count(progress.done)} of {count(progress.total)}
          </span>
        )}
        <span>{duration(seconds * 1_000)}</span>
      </p>
    </>
  );
}

/** The running job, or else how the last one ended. */
export function Job(): ReactNode {
  const { server, isOperator } = useSession();
  const bot = useChosenBot().address;
  const reading = useRead<LastJob>(withQuery(`/servers/${server}/bot/job`, { bot }), 1_000);
  const stop = isOperator && reading.data?.job?.status === 'running' && (
    <Action
      key={reading.data.job.principal.id}
      tone="danger"
      run={() => post(withQuery(`/servers/${server}/bot/stop`, { bot }))}
    >
      <Square /> Stop
    </Action>
  );
  const idle = (
    <Empty title="The bot has had no job">
      Try <code>!bot get oak_log 4</code> in the game.
    </Empty>
  );
  return (
    <Panel title="Job" tools={stop}>
      <Loaded reading={reading}>{({ job }) => (job ? <Progress {...job} /> : idle)}</Loaded>
    </Panel>
  );
}
