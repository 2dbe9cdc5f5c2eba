import type { Run } from '@lodewright/contracts';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago, useNow } from '../parts/clock.tsx';
import { Badge, Code } from '../parts/panel.tsx';
import { PlayerText, Revealed, speaksForPlayer, Who } from '../parts/player-text.tsx';
import { Loaded } from '../parts/states.tsx';
import { count, duration, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { Prompt } from './run-list.tsx';
import { Steps } from './steps.tsx';
import { Undo } from './undo.tsx';

function Elapsed({ since }: { since: string }): ReactNode {
  return duration(Math.max(0, useNow(500) - Date.parse(since)));
}

function Details({ run }: { run: Run }): ReactNode {
  const { isOperator } = useSession();
  const { id, startedAt, finishedAt, error } = run;
  return (
    <>
      <div className="row top">
        <h2 className="grow prompt">
          <Prompt run={run} />
        </h2>
        <Badge status={run.status} />
        {isOperator && !finishedAt && (
          <Action tone="danger" run={() => post(`/runs/${id}/cancel`)}>
            <Square /> Cancel
          </Action>
        )}
      </div>
      <p className="facts">
        <Who principal={run.principal} />
        <span>{run.mode}</span>
        <Ago at={run.createdAt} />
        {startedAt && (
          <span>
            {finishedAt ? duration(Date.parse(finishedAt) - Date.parse(startedAt)) : <Elapsed since={startedAt} />}
          </span>
        )}
        <span>{count(run.usage.totalTokens)} tokens</span>
        <a href={linkTo(run.server, 'audit', id)}>Audit records</a>
      </p>
      {run.principal.role === 'triage' && (
        <Code>
          <PlayerText>{run.prompt}</PlayerText>
        </Code>
      )}
      {!run.withheld && (speaksForPlayer(run.principal) || run.principal.role === 'triage') && (
        <p className="note player">
          The model read the marked prompt as it is, so any step may repeat a player's words.
        </p>
      )}
      <Steps run={run} />
      {/* Any other run's reply is its last step, where a player's text can still be told from the model's. */}
      {run.mode.endsWith('-brain') && run.reply && <p className="note good">{visible(run.reply)}</p>}
      {error && (
        <p className={run.status === 'cancelled' ? 'note' : 'note bad'}>
          <Revealed text={error.message} texts={run.texts} />
        </p>
      )}
      <Undo id={id} />
    </>
  );
}

export function RunView({ id }: { id: string }): ReactNode {
  return (
    <section className="panel stack" aria-label="Run">
      <Loaded reading={useRead<Run>(`/runs/${id}`)}>{(run) => <Details run={run} />}</Loaded>
    </section>
  );
}
