import type { Page, RoundOutcome, RoundView, VoteView } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import { usePaged, useRead } from '../gateway/reading.ts';
import { post } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago, Countdown } from '../parts/clock.tsx';
import { Badge, Panel } from '../parts/panel.tsx';
import { Empty, Listing, Loaded } from '../parts/states.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { Ballot, type Tally } from './ballot.tsx';

const PHASES = {
  idle: '',
  submit: 'Players are writing prompts',
  vote: 'Players are voting',
  running: 'The winning prompt is running',
};
const OUTCOMES: Record<RoundOutcome, string> = {
  ran: 'ran',
  no_entries: 'no entry to vote on',
  no_votes: 'nobody voted',
  winners_left: 'the winners left',
  abandoned: 'abandoned',
};

function LiveRound({ vote: { enabled, phase, round, nextRoundAt } }: { vote: VoteView }): ReactNode {
  const { server, isOperator, isAdmin } = useSession();
  const path = `/servers/${server}/vote`;
  const counted = useRead<Page<Tally> & { round: string | null }>(
    phase === 'vote' ? `${path}/tally` : null,
    1_000,
  ).data;
  const tallies = counted?.round === round?.id ? counted?.items : undefined;
  if (!round && !enabled) {
    return (
      <Empty title="The vote is off">
        Set <code>prompt-vote.enabled</code> to true, and players can write prompts and vote on which one runs.
      </Empty>
    );
  }
  if (!round) {
    return (
      <div className="row phase">
        <b className="grow">
          {nextRoundAt ? 'Until the next round, if enough players are online' : 'No round is under way'}
        </b>
        {nextRoundAt && <Countdown to={nextRoundAt} />}
        {isAdmin && (
          <Action tone="primary" run={() => post(`${path}/start`)}>
            Start a round
          </Action>
        )}
      </div>
    );
  }
  const deny = isOperator && phase !== 'running' ? (player: string) => post(`${path}/deny`, { player }) : undefined;
  return (
    <>
      <div className="row phase">
        <b className="grow">
          Round {round.number}: {PHASES[phase]}
        </b>
        {round.endsAt && <Countdown to={round.endsAt} />}
        {round.runId && <a href={linkTo(server, 'runs', round.runId)}>Watch it</a>}
      </div>
      <Ballot key={round.id} round={round} isOpen={phase === 'submit'} tallies={tallies} deny={deny} />
    </>
  );
}

function PastRound({ round }: { round: RoundView }): ReactNode {
  const { server } = useSession();
  return (
    <li>
      <div className="row">
        <b className="grow">Round {round.number}</b>
        <span className="facts">
          <Ago at={round.startedAt} />
          {round.runId && <a href={linkTo(server, 'runs', round.runId)}>Its run</a>}
        </span>
        {round.runStatus ? (
          <Badge status={round.runStatus} />
        ) : (
          round.outcome && <Badge status={OUTCOMES[round.outcome]} />
        )}
      </div>
      <Ballot round={round} />
    </li>
  );
}

export function VotePage(): ReactNode {
  const { server } = useSession();
  const history = usePaged<Page<RoundView>>(`/servers/${server}/vote/rounds?limit=10`);
  return (
    <div className="halves">
      <Panel title="Now">
        <Loaded reading={useRead<VoteView>(`/servers/${server}/vote`, 10_000)}>
          {(vote) => <LiveRound vote={vote} />}
        </Loaded>
      </Panel>
      <Panel title="History">
        <Listing paged={history} empty={<Empty title="No round has ended yet" />}>
          {(rounds) => (
            <ul className="entries">
              {rounds.map((round) => (
                <PastRound key={round.id} round={round} />
              ))}
            </ul>
          )}
        </Listing>
      </Panel>
    </div>
  );
}
