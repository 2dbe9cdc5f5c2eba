import type { getHistory, ToolInput } from '@lodewright/tools';
import { RefreshCw } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useAfterEvents } from '../gateway/game-events.ts';
import { useTool } from '../gateway/tool-calls.ts';
import { Notes } from '../parts/notes.tsx';
import { Choice } from '../parts/panel.tsx';
import { SearchBox } from '../parts/search-box.tsx';
import { useSettled } from '../parts/settled.ts';
import { Empty, Loaded, Pager } from '../parts/states.tsx';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import '../styles/admin.css';
import { HistoryEvent } from './history-event.tsx';

type Kinds = ToolInput<typeof getHistory>['kinds'];

const KINDS: Record<string, [words: string, kinds: Kinds]> = {
  '': ['Anything', undefined],
  deaths: ['Deaths', ['player_died']],
  chat: ['Chat', ['player_chat']],
  visits: ['Joins and leaves', ['player_joined', 'player_left']],
  advancements: ['Advancements', ['advancement']],
  dimensions: ['Changes of dimension', ['dimension_changed']],
  edits: ['Edits', ['edit']],
  moderation: ['Moderation', ['moderation']],
  server: ['Starts, stops and lag', ['server_started', 'server_stopped', 'lag']],
};
const KIND_WORDS = Object.fromEntries(Object.entries(KINDS).map(([key, [words]]) => [key, words]));
const AGES = {
  '': 'At any time',
  '1h': 'In the last hour',
  '24h': 'In the last day',
  '7d': 'In the last week',
  '30d': 'In the last 30 days',
};

export function HistoryPage(): ReactNode {
  const { server } = useSession();
  const [kind, setKind] = useFilter('kind', KIND_WORDS);
  const [since, setSince] = useFilter('since', AGES);
  const [typed, setTyped] = useFilter('player');
  const kinds = KINDS[kind]?.[1];
  const filters = { kinds, since: since || undefined, player: useSettled(typed.trim()) || undefined };
  const asked = JSON.stringify(filters);
  const [visited, setVisited] = useState({ asked, cursors: [] as string[] });
  const cursors = visited.asked === asked ? visited.cursors : [];
  const history = useTool<typeof getHistory>(server, 'get_history', { ...filters, cursor: cursors.at(-1) });
  useAfterEvents((heard) => cursors.length === 0 && (kinds?.some((each) => each === heard) ?? true), history.mutate);
  const next = history.data?.result.next;

  return (
    <section className="panel stack" aria-label="Events">
      <div className="row event-filters" role="search">
        <SearchBox label="Player" placeholder="Any player" maxLength={64} value={typed} onChange={setTyped} />
        <Choice label="Kind" value={kind} options={KIND_WORDS} onChange={setKind} />
        <Choice label="Time" value={since} options={AGES} onChange={setSince} />
        <button onClick={() => void history.mutate()}>
          <RefreshCw /> Refresh
        </button>
      </div>
      <Loaded reading={history}>
        {({ result: { events, notes }, texts }) => (
          <>
            <Notes notes={notes} texts={texts} />
            {events.length > 0 ? (
              <ul className="entries events">
                {events.map((event, index) => (
                  <HistoryEvent key={`${event.at} ${index}`} event={event} texts={texts} />
                ))}
              </ul>
            ) : Object.values(filters).some(Boolean) ? (
              <Empty title="No event matches">A player's name must be whole.</Empty>
            ) : (
              <Empty title="Nothing has happened yet">Joins, deaths, chat and edits are kept here.</Empty>
            )}
          </>
        )}
      </Loaded>
      <Pager
        number={cursors.length + 1}
        back={cursors.length > 0 ? () => setVisited({ asked, cursors: cursors.slice(0, -1) }) : undefined}
        onward={next ? () => setVisited({ asked, cursors: [...cursors, next] }) : undefined}
      />
    </section>
  );
}
