import type { Page, Run, RunSummary } from '@lodewright/contracts';
import { Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago, useNow } from '../parts/clock.tsx';
import { Code } from '../parts/panel.tsx';
import { Revealed, speaksForPlayer, Who } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { count, duration, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { FollowUp } from './follow-up.tsx';
import { Prompt, RunBadge } from './run-list.tsx';
import { Steps, unstyled } from './steps.tsx';
import { Undo } from './undo.tsx';

const TURNS_SHOWN = 50;

function Elapsed({ since }: { since: string }): ReactNode {
  return duration(Math.max(0, useNow(500) - Date.parse(since)));
}

function Details({ run, isPicked }: { run: Run; isPicked: boolean }): ReactNode {
  const { me, isOperator } = useSession();
  const { id, principal, startedAt, finishedAt, error } = run;
  const isOwn = principal.id === `token:${me.id}`;
  const whose = isOwn ? 'this' : `${visible(principal.name)}'s`;
  return (
    <>
      <div className="row top">
        <h2 className="grow prompt">
          <Prompt run={run} />
        </h2>
        <RunBadge run={run} />
        {isOperator && !finishedAt && (
          <Action
            tone="danger"
            confirm={isOwn && isPicked ? undefined : `Cancel ${whose} run`}
            run={() => post(`/runs/${id}/cancel`)}
          >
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
      {run.principal.role === 'triage' && <Code>{visible(run.prompt)}</Code>}
      {!run.withheld && (speaksForPlayer(run.principal) || run.principal.role === 'triage') && (
        <p className="note player">
          A player's words may be in the prompt, and the model read it as it is. So any step may repeat them.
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

/** A turn of the conversation that is not the one picked: what was asked and answered. */
function Turn({ run }: { run: RunSummary }): ReactNode {
  const words = run.reply === null ? run.error?.message : unstyled(run.reply);
  return (
    <>
      <div className="row top">
        <a className="grow prompt" href={linkTo(run.server, 'runs', run.id)} title="Show its steps">
          <Prompt run={run} />
        </a>
        <RunBadge run={run} />
      </div>
      {words && <p className="prose">{visible(words)}</p>}
    </>
  );
}

function Thread({ run, isPicked }: { run: Run; isPicked: boolean }): ReactNode {
  const { conversation } = run;
  const page = useRead<Page<RunSummary>>(withQuery('/runs', { conversation, limit: TURNS_SHOWN })).data;
  const turns = [run, ...(page?.items ?? []).filter(({ id }) => id !== run.id)].sort((a, b) =>
    a.createdAt.localeCompare(b.createdAt),
  );
  return (
    <>
      {page?.next && <p className="facts">These are the last {TURNS_SHOWN} turns. History has the earlier ones.</p>}
      <ol className="thread">
        {turns.map((turn) => (
          <li key={turn.id} className="stack">
            {turn === run ? <Details run={run} isPicked={isPicked} /> : <Turn run={turn} />}
          </li>
        ))}
      </ol>
      <FollowUp key={conversation} last={turns.at(-1) ?? run} />
    </>
  );
}

/** A run among the other turns of its conversation. Unless `isPicked`, the page chose it and may choose another. */
export function RunView({ id, isPicked }: { id: string; isPicked: boolean }): ReactNode {
  const { server } = useSession();
  // The last stays on show while the next loads, so the box to go on in keeps the focus.
  const reading = useRead<Run>(`/runs/${id}`, 0, true);
  return (
    <section className="panel stack" aria-label="Run">
      <Loaded reading={reading}>
        {(run) => {
          if (run.id !== id && reading.error) return null;
          if (run.server === server) return <Thread run={run} isPicked={isPicked && run.id === id} />;
          return (
            <Empty title="That run is another server's">
              <a href={linkTo(run.server, 'runs', run.id)}>Open it on {run.server}</a>
            </Empty>
          );
        }}
      </Loaded>
    </section>
  );
}
