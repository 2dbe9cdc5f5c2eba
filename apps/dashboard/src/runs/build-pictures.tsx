import type { Step } from '@lodewright/contracts';
import { type ReactNode, useState } from 'react';
import useSWRImmutable from 'swr/immutable';
import { isTransient, post, type Problem } from '../gateway/rest.ts';

const CORNERS = ['southeast', 'southwest', 'northwest', 'northeast'];
/** A script can make thousands of edits. */
const MOST = 4;

interface Built {
  id?: string;
  planId?: string;
  editId?: string;
  undoState?: string;
  undoes?: string;
  changes?: Built[];
}

type Subject = { planId: string } | { editId: string };

function subjectsOf({ id, planId, editId, undoState, undoes, changes }: Built): Subject[] {
  if (planId) return [{ planId }];
  const edit = editId ?? (undoState && !undoes ? id : undefined);
  return edit ? [{ editId: edit }] : Array.isArray(changes) ? changes.flatMap(subjectsOf).slice(-MOST) : [];
}

function Picture({ server, subject }: { server: string; subject: Subject }): ReactNode {
  const [turns, setTurns] = useState(0);
  const input = { ...subject, view: CORNERS[turns % CORNERS.length] };
  const { data, error } = useSWRImmutable<{ result: { png: string; shows: string } }, Problem>(
    ['picture', server, input],
    () => post(`/servers/${server}/tools/render_view`, input),
    {
      keepPreviousData: true,
      shouldRetryOnError: isTransient,
      errorRetryCount: 3,
      errorRetryInterval: 1_000,
    },
  );
  if (!data) return <p className="facts">{error ? `No picture. ${error.message}` : 'Drawing…'}</p>;
  const what =
    'planId' in subject ? 'The plan' : data.result.shows === 'design' ? 'The build' : 'The place as it is now';
  return (
    <figure className="build-picture">
      <img src={`data:image/png;base64,${data.result.png}`} alt={`${what}, from the ${input.view}`} />
      <figcaption className="facts">
        {what}
        <button onClick={() => setTurns(turns + 1)}>Turn</button>
      </figcaption>
    </figure>
  );
}

/** What a step planned or built. */
export function BuildPictures({ server, step }: { server: string; step: Step }): ReactNode {
  const subjects = subjectsOf(step.result ?? {});
  return subjects.map((subject) => <Picture key={JSON.stringify(subject)} server={server} subject={subject} />);
}
