import type { Page, RunSummary } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Ago } from '../parts/clock.tsx';
import { Badge } from '../parts/panel.tsx';
import { PlayerText, speaksForPlayer, Who } from '../parts/player-text.tsx';
import { Listing } from '../parts/states.tsx';
import { roughly, visible } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';

const LINE_LENGTH = 200;

export function Prompt({ run, length }: { run: RunSummary; length?: number }): ReactNode {
  if (run.withheld)
    return <i className="soft">Only operators can read {run.confidential ? 'this run' : 'what is said to the bot'}</i>;
  // The rest of its prompt is the stack trace.
  if (run.principal.role === 'triage') return visible(`Triage of an error (${run.prompt.split('\n', 1).join()})`);
  const text = run.prompt.slice(0, length);
  return speaksForPlayer(run.principal) ? <PlayerText>{text}</PlayerText> : visible(text);
}

interface RunListProps {
  query: { limit: number; mode?: string; status?: string };
  empty: ReactNode;
  current?: string;
  showsReplies?: boolean;
}

export function RunList({ query, empty, current, showsReplies }: RunListProps): ReactNode {
  const { server } = useSession();
  return (
    <Listing paged={usePaged<Page<RunSummary>>(withQuery('/runs', { server, ...query }))} empty={empty}>
      {(runs) => (
        <ul className="run-list">
          {runs.map((run) => (
            <li key={run.id}>
              <a href={linkTo(server, 'runs', run.id)} aria-current={run.id === current || undefined}>
                <span className="line">
                  <Prompt run={run} length={LINE_LENGTH} />
                </span>
                <Badge status={run.status} />
                {showsReplies && (run.reply ?? run.error) && (
                  <span className="line reply">
                    {visible(run.reply?.slice(0, LINE_LENGTH) ?? run.error?.message ?? '')}
                  </span>
                )}
                <span className="facts">
                  <Who principal={run.principal} />
                  <Ago at={run.createdAt} />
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
