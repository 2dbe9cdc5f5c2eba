import type { MemoryEntry, Page } from '@lodewright/contracts';
import { Pencil, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { Badge, Choice, Panel } from '../parts/panel.tsx';
import { Stored, Who } from '../parts/player-text.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Listing } from '../parts/states.tsx';
import { position } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import { GoalTree } from './goal-tree.tsx';
import { MemoryEditor } from './memory-editor.tsx';

const KINDS = {
  '': 'Every kind',
  note: 'Notes',
  place: 'Places',
  container: 'Containers',
  event: 'Events',
  skill: 'Skills',
};

function Entry({ memory }: { memory: MemoryEntry }): ReactNode {
  const { server, isOperator } = useSession();
  const [isEditing, setEditing] = useState(false);
  if (isEditing) return <MemoryEditor memory={memory} close={() => setEditing(false)} />;
  return (
    <>
      <div className="row top">
        <b className="grow">
          <Stored text={memory.title} of={memory} />
        </b>
        {isOperator && memory.shelf === null && (
          <button onClick={() => setEditing(true)}>
            <Pencil /> Edit
          </button>
        )}
        {isOperator && (
          <Action
            confirm="Delete for good"
            run={() => post(`/servers/${server}/tools/memory_update`, { id: memory.id, delete: true })}
          >
            <Trash2 /> Delete
          </Action>
        )}
      </div>
      {memory.body && (
        <p className="prose">
          <Stored text={memory.body} of={memory} />
        </p>
      )}
      <p className="facts">
        <Badge status={memory.trust}>trust: {memory.trust}</Badge>
        <span>
          by <Who principal={memory.owner} />
        </span>
        <span>
          {memory.shelf === 'named' && 'named '}
          {memory.kind}
          {memory.place && ` at ${position(memory.place)}`}
        </span>
        {memory.tags.length > 0 && (
          <span>
            <Stored text={memory.tags.map((tag) => `#${tag}`).join(' ')} of={memory} />
          </span>
        )}
        <Ago at={memory.updatedAt} />
      </p>
    </>
  );
}

export function MemoryPage(): ReactNode {
  const { server } = useSession();
  const [typed, setTyped] = useState('');
  const [kind, setKind] = useState('');
  const query = useSettled(typed.trim());
  const paged = usePaged<Page<MemoryEntry>>(
    withQuery(`/servers/${server}/memories`, { query, kind, limit: query ? 50 : 20 }),
    10_000,
  );
  const empty =
    query || kind ? (
      <Empty title="No memory matches">Try fewer words, or every kind.</Empty>
    ) : (
      <Empty title="Nothing is remembered yet">
        Tell the agent to remember something. The bot notes chests and beds by itself.
      </Empty>
    );
  return (
    <div className="split">
      <Panel title="Memories">
        <div className="row" role="search">
          <input
            className="grow"
            type="search"
            aria-label="Search the memories"
            placeholder="Search"
            maxLength={500}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Choice label="Kind" value={kind} options={KINDS} onChange={setKind} />
        </div>
        <Listing paged={paged} empty={empty}>
          {(memories) => (
            <ul className="entries">
              {memories.map((memory) => (
                <li key={memory.id}>
                  <Entry memory={memory} />
                </li>
              ))}
            </ul>
          )}
        </Listing>
      </Panel>
      <GoalTree />
    </div>
  );
}
