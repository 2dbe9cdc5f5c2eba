import type { ReactNode } from 'react';
import { Revealed, type Texts } from './player-text.tsx';

/** What a tool could not look at, and what else bears on its answer. */
export function Notes({ notes, texts = {} }: { notes: string[] | undefined; texts?: Texts }): ReactNode {
  if (!notes?.length) return null;
  return (
    <div className="note warn">
      {notes.map((note, index) => (
        <p key={index}>
          <Revealed text={note} texts={texts} />
        </p>
      ))}
    </div>
  );
}
