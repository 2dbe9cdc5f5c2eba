import type { Page, RunSummary } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Ago } from '../parts/clock.tsx';
import { Badge } from '../parts/panel.tsx';
import { PlayerText, speaksForPlayer, Untrusted, Who } from '../parts/player-text.tsx';
import { Listing } from '../parts/states.tsx';
import { roughly, visible } from '../parts/wording.ts';
import { linkTo, useFilters } from '../route.ts';
import { useSession } from '../session.ts';
import { useIsHeld } from './held-calls.ts';

const LINE_LENGTH = 200;

export function Prompt({ run, length }: { run: RunSummary; length?: number }): ReactNode {
  if (run.withheld)
    return <i className="soft">Only operators can read {run.confidential ? 'this run' : 'what is said to the bot'}</i>;
  // The rest of its prompt is the stack trace.
  if (run.principal.role === 'triage') return visible(`Triage of an error (${run.prompt.split('\n', 1).join()})`);
  const text = run.prompt.slice(0, length);
  if (!speaksForPlayer(run.principal)) return visible(text);
  // A task's title is the chat brain's wording of what the player asked.
  return run.mode === 'game-brain' ? <Untrusted>{text}</Untrusted> : <PlayerText>{text}</PlayerText>;
}

export function RunBadge({ run }: { run: RunSummary }): ReactNode {
  const isHeld = useIsHeld(run.id) && run.status === 'running';
  return isHeld ? <Badge status="waiting">needs approval</Badge> : <Badge status={run.status} />;
}

interface RunListProps {
  query: { limit: number; mode?: string; status?: string };
  empty: ReactNode;
  current?: string;
  showsReplies?: boolean;
}

export function RunList({ query, empty, current, showsReplies }: RunListProps): ReactNode {
  const { server } = useSession();
  const filters = useFilters();
  return (
    <Listing paged={usePaged<Page<RunSummary>>(withQuery('/runs', { server, ...query }))} empty={empty}>
      {(runs) => (
        <ul className="run-list">
          {runs.map((run) => (
            <li key={run.id}>
              <a href={linkTo(server, 'runs', run.id, filters)} aria-current={run.id === current || undefined}>
                <span className="line">
                  <Prompt run={run} length={LINE_LENGTH} />
                </span>
                <RunBadge run={run} />
                {showsReplies && (run.reply ?? run.error) && (
                  <span className="line reply">
                    {visible(run.reply?.slice(0, LINE_LENGTH) ?? run.error?.message ?? '')}
                  </span>
                )}
                <span className="facts">
                  <Who principal={run.principal} />
                  <Ago at={run.createdAt} />
                  {run.follows && <span>follow-up</span>}
                  <span>{roughly(run.usage.totalTokens)} tokens</span>
                </span>
              </a>
            </li>
          ))}
        </ul>
      )}
    </Listing>
  );
}
