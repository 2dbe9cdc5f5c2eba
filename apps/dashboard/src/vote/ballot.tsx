import type { RoundView } from '@lodewright/contracts';
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import { Action } from '../parts/action.tsx';
import { Badge, Meter } from '../parts/panel.tsx';
import { Name, PlayerText } from '../parts/player-text.tsx';
import { some } from '../parts/wording.ts';

export interface Tally {
  number: number;
  votes: number;
}

interface BallotProps {
  round: RoundView;
  /** Those who were picked may still enter. */
  isOpen?: boolean;
  tallies?: Tally[];
  deny?: (uuid: string) => Promise<unknown>;
}

export function Ballot({ round, isOpen, tallies, deny }: BallotProps): ReactNode {
  const rows = round.submitters.flatMap(({ denied, ...player }) => {
    const entry = round.entries.find((entered) => entered.player.uuid === player.uuid);
    if (!entry && round.finishedAt) return [];
    const { number = null, text = null } = entry ?? {};
    return {
      player,
      denied,
      number,
      text,
      votes: entry?.votes ?? tallies?.find((tally) => tally.number === number)?.votes,
    };
  });
  // While Deny is on offer, each player keeps their row.
  if (round.finishedAt) rows.sort((a, b) => (a.number ?? Infinity) - (b.number ?? Infinity) || 0);
  const total = rows.reduce((sum, { votes = 0 }) => sum + votes, 0);
  return (
    <ul className="ballot">
      {rows.map(({ player, number, text, denied, votes }) => (
        <li key={player.uuid} className={denied ? 'denied' : undefined}>
          <span className="number">{number ?? '·'}</span>
          <div className="grow">
            <p>
              {text ? (
                <PlayerText>{text}</PlayerText>
              ) : (
                <i className="soft">
                  {text === null ? (isOpen ? 'No entry yet' : 'Did not enter') : 'Entered in private'}
                </i>
              )}
            </p>
            <p className="facts">
              <span>
                <Name>{player.name}</Name>
              </span>
              {votes !== undefined && !denied && <b>{some(votes, 'vote')}</b>}
            </p>
            {votes !== undefined && !denied && <Meter label={`Votes for entry ${number}`} value={votes} max={total} />}
          </div>
          {round.winner?.uuid === player.uuid && <Badge status="won" />}
          {denied && <Badge status="denied" />}
          {deny && !denied && (isOpen || text !== null) && (
            <Action confirm="Deny this player" run={() => deny(player.uuid)}>
              <Ban /> Deny
            </Action>
          )}
        </li>
      ))}
    </ul>
  );
}
