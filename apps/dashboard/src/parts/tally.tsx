import type { ReactNode } from 'react';
import { Revealed, type Texts } from './player-text.tsx';
import { count, spoken } from './wording.ts';

/** Blocks or items, with how many of each. */
export function Tally(props: { label: string; of: { id: string; count: number }[]; texts: Texts }): ReactNode {
  if (props.of.length === 0) return null;
  return (
    <ul className="chips" aria-label={props.label}>
      {props.of.map((each) => (
        <li key={each.id}>
          <b>{count(each.count)}</b> <Revealed text={spoken(each.id)} texts={props.texts} />
        </li>
      ))}
    </ul>
  );
}
