import type { serverHealth, ToolOutput } from '@lodewright/tools';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTool } from '../gateway/tool-calls.ts';
import { PlaceLink } from '../map/place-link.tsx';
import { Ago } from '../parts/clock.tsx';
import { Notes } from '../parts/notes.tsx';
import { Meter, Panel, Table } from '../parts/panel.tsx';
import { Revealed, type Texts } from '../parts/player-text.tsx';
import { Empty, Loaded } from '../parts/states.tsx';
import { count, duration, some, spoken } from '../parts/wording.ts';
import { useSession } from '../session.ts';
import '../styles/admin.css';

type Health = ToolOutput<typeof serverHealth>;

/** So that a single one does not fill its bar. */
const FEW_COMPLAINTS = 20;
const COLUMNS = ['Chunk', 'Entities', 'Dropped', 'Hoppers', 'Spawners', 'Near'];

function Tick({ tick }: Pick<Health, 'tick'>): ReactNode {
  if (!tick) return <p className="figure soft">Unknown</p>;
  const { averageMs, targetMs, p95Ms } = tick;
  const share = averageMs / targetMs;
  return (
    <>
      <p className="figure">
        {averageMs.toFixed(1)} ms <small>of {targetMs}</small>
      </p>
      <Meter
        label="Tick time"
        value={averageMs}
        max={targetMs}
        tone={share > 1 ? 'bad' : share > 0.8 ? 'warn' : 'good'}
      />
      <p className="facts">
        {share > 1 ? 'The game runs slow.' : 'The game keeps up.'}
        {p95Ms !== undefined && ` One tick in 20 takes over ${p95Ms.toFixed(1)} ms.`}
      </p>
    </>
  );
}

function Lag({ lag }: Pick<Health, 'lag'>): ReactNode {
  if (lag.length === 0) return <Empty title="None in the last day">These are the log's "Can't keep up".</Empty>;
  const most = Math.max(FEW_COMPLAINTS, ...lag.map((hour) => hour.count));
  return (
    <ul className="lag-hours">
      {lag.toReversed().map(({ hour, count, worstMs }) => {
        const time = new Date(hour).toLocaleString([], { weekday: 'short', hour: 'numeric', minute: '2-digit' });
        return (
          <li key={hour}>
            <time dateTime={hour}>{time}</time>
            <Meter label={`Complaints from ${time}`} value={count} max={most} tone="warn" />
            <span className="soft">
              {some(count, 'time')}, up to {duration(worstMs)}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Chunks({ chunks, texts }: Pick<Health, 'chunks'> & { texts: Texts }): ReactNode {
  if (chunks.length === 0) return <Empty title="No chunk stands out" />;
  return (
    <Table columns={COLUMNS}>
      {chunks.map(({ position, loaded, entities, commonest, items, hoppers, spawners, near }) => (
        <tr key={JSON.stringify(position)}>
          <td className="wraps">
            <PlaceLink place={position} texts={texts} /> {!loaded && <small>not loaded</small>}
          </td>
          <td className="wraps">
            {count(entities)}{' '}
            {commonest && (
              <small>
                mostly <Revealed text={spoken(commonest)} texts={texts} />
              </small>
            )}
          </td>
          {[items, hoppers, spawners].map((number, index) => (
            <td key={index}>{count(number)}</td>
          ))}
          <td>
            <Revealed text={near.join(', ')} texts={texts} />
          </td>
        </tr>
      ))}
    </Table>
  );
}

export function HealthPage(): ReactNode {
  const health = useTool<typeof serverHealth>(useSession().server, 'server_health', {}, { isCostly: true });
  return (
    <Loaded reading={health}>
      {({ result: { tick, playersOnline, entities, lag, chunks, causes, notes }, texts, at }) => (
        <>
          <Panel
            title={
              <>
                Measured <Ago at={at} />
              </>
            }
            tools={
              <button aria-busy={health.isValidating} onClick={() => void health.mutate()}>
                <RefreshCw /> Measure again
              </button>
            }
          >
            <div className="thirds">
              <div>
                <h3>A tick takes</h3>
                <Tick tick={tick} />
              </div>
              <div>
                <h3>Loaded entities</h3>
                <p className="figure">{count(entities)}</p>
              </div>
              <div>
                <h3>Players online</h3>
                <p className="figure">{count(playersOnline)}</p>
              </div>
            </div>
            <Notes notes={notes} texts={texts} />
          </Panel>
          <div className="halves">
            <Panel title="Likely causes of lag">
              <ol className="causes">
                {causes.map((cause) => (
                  <li key={cause}>
                    <Revealed text={cause} texts={texts} />
                  </li>
                ))}
              </ol>
            </Panel>
            <Panel title="Complaints of lag">
              <Lag lag={lag} />
            </Panel>
          </div>
          <Panel title="Busiest chunks">
            <Chunks chunks={chunks} texts={texts} />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
