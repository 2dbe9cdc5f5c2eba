import type { Page } from '@lodewright/contracts';
import type { ReactNode } from 'react';
import type { UsageDay, UsageRows } from '../gateway/answers.ts';
import { usePaged, useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { Choice, Panel, Table } from '../parts/panel.tsx';
import { Name } from '../parts/player-text.tsx';
import { Empty, Listing, Loaded } from '../parts/states.tsx';
import { count } from '../parts/wording.ts';
import { useFilter } from '../route.ts';
import { useSession } from '../session.ts';
import { Budget, dayBefore, useToday } from './budget.tsx';
import { Chart } from './chart.tsx';

const SPANS = { 7: 'Last 7 days', 30: 'Last 30 days', 90: 'Last 90 days' };

const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function UsagePage(): ReactNode {
  const { server } = useSession();
  const [span, setDays] = useFilter('days');
  const days = Object.hasOwn(SPANS, span) ? span : '30';
  const today = useToday(server);
  const byDay = useRead<Page<UsageDay>>(withQuery('/usage/days', { server, days }));
  const rows = usePaged<UsageRows>(withQuery('/usage', { server, from: dayBefore(Number(days) - 1), limit: 25 }));
  const total = rows.reading.data?.total;
  return (
    <>
      <div className="panel thirds">
        <div>
          <h3>Today's budget</h3>
          <Loaded reading={today}>{(usage) => <Budget today={usage} />}</Loaded>
        </div>
        <div>
          <h3>Tokens in {days} days</h3>
          <p className="figure">{total ? count(total.totalTokens) : '–'}</p>
        </div>
        <div>
          <h3>Input read from the cache</h3>
          <p className="figure">{total ? percent(total.cacheReadShare) : '–'}</p>
        </div>
      </div>
      <Panel title="By day" tools={<Choice label="Span" value={days} options={SPANS} onChange={setDays} />}>
        <Loaded reading={byDay}>
          {({ items }) => <Chart days={items} budget={today.data?.budget.tokensPerDay ?? Infinity} />}
        </Loaded>
      </Panel>
      <Panel title="By player and model">
        <Listing
          paged={rows}
          empty={<Empty title="No model was called in these days">Runs and the bot's talk are counted here.</Empty>}
        >
          {(items) => (
            <Table columns={['Day', 'Who', 'Tokens', 'Calls', 'Cached', 'Model']}>
              {items.map((row) => (
                <tr key={`${row.day} ${row.principal} ${row.model}`}>
                  <td>{row.day}</td>
                  <td>{row.principal.startsWith('player:') ? <Name>{row.name}</Name> : row.name}</td>
                  <td>{count(row.totalTokens)}</td>
                  <td>{count(row.calls)}</td>
                  <td>{percent(row.cacheReadShare)}</td>
                  <td>{row.model}</td>
                </tr>
              ))}
            </Table>
          )}
        </Listing>
      </Panel>
    </>
  );
}
