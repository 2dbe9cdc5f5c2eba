import type { MemoryEntry, Page } from '@lodewright/contracts';
import { Pencil, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { usePaged } from '../gateway/reading.ts';
import { post, withQuery } from '../gateway/rest.ts';
import { Action } from '../parts/action.tsx';
import { Ago } from '../parts/clock.tsx';
import { useDraft } from '../parts/drafts.ts';
import { Badge, Choice, Panel } from '../parts/panel.tsx';
import { Authors, Stored } from '../parts/player-text.tsx';
import { SearchBox } from '../parts/search-box.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Loaded, Pager } from '../parts/states.tsx';
import { whereabouts } from '../parts/wording.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import { GoalTree } from './goal-tree.tsx';
import { type Draft, MemoryEditor } from './memory-editor.tsx';

const KINDS = {
  '': 'Every kind',
  note: 'Notes',
  place: 'Places',
  container: 'Containers',
  event: 'Events',
  skill: 'Skills',
};

const MAX_FOUND = 50;

function Entry({ memory, edit }: { memory: MemoryEntry; edit: () => void }): ReactNode {
  const { server, isOperator } = useSession();
  const isNamed = memory.shelf === 'named';
  return (
    <>
      <div className="row top">
        <b className="grow">
          <Stored text={memory.title} of={memory} />
        </b>
        {isOperator && (memory.shelf === null || isNamed) && (
          <button onClick={edit}>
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
          {/* What describes a named memory is our own wording. */}
          <Stored text={memory.body} of={isNamed ? { ...memory, trust: 'operator' } : memory} />
        </p>
      )}
      <p className="facts">
        <Badge status={memory.trust}>trust: {memory.trust}</Badge>
        <Authors of={memory} />
        <span>
          {isNamed && 'named '}
          {memory.kind}
          {memory.place && ` at ${whereabouts(memory.place)}`}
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

/** A memory that is being edited stays on the page, at the top once the list no longer has it. */
function Entries({ memories, empty }: { memories: MemoryEntry[]; empty: ReactNode }): ReactNode {
  const { server } = useSession();
  const [drafts = {}, setDrafts] = useDraft<Record<number, Draft | undefined>>(`memories ${server}`);
  const unlisted = Object.values(drafts).flatMap((draft) =>
    !draft || memories.some(({ id }) => id === draft.base.id) ? [] : draft.base,
  );
  if (unlisted.length + memories.length === 0) return empty;
  return (
    <ul className="entries">
      {[...unlisted, ...memories].map((memory) => {
        const draft = drafts[memory.id];
        const setDraft = (next: Draft | undefined): void => setDrafts({ ...drafts, [memory.id]: next });
        return (
          <li key={memory.id}>
            {draft ? (
              <MemoryEditor memory={memory} draft={draft} setDraft={setDraft} />
            ) : (
              <Entry memory={memory} edit={() => setDraft({ base: memory, typed: {} })} />
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function MemoryPage(): ReactNode {
  const { server } = useSession();
  const [typed, setTyped] = useFilter('search');
  const [kind, setKind] = useFilter('kind', KINDS);
  const query = useSettled(typed.trim());
  const paged = usePaged<Page<MemoryEntry>>(
    withQuery(`/servers/${server}/memories`, { query, kind, limit: query ? MAX_FOUND : 20 }),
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
          <SearchBox
            className="grow"

            label="Search the memories"

            maxLength={500}
            value={typed}
            onChange={setTyped}
          />
          <Choice label="Kind" value={kind} options={KINDS} onChange={setKind} />
        </div>
        <Loaded reading={paged.reading}>{({ items }) => <Entries memories={items} empty={empty} />}</Loaded>
        {query && paged.reading.data?.items.length === MAX_FOUND && (
          <p className="note">These are the best {MAX_FOUND}, and more may match. Add a word, or pick a kind.</p>
        )}
        <Pager {...paged} />
      </Panel>
      <GoalTree />
    </div>
  );
}
