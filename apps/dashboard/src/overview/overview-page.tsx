import type { Page } from '@lodewright/contracts';
import { type ReactNode, useState } from 'react';
import type { Players, Server } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { Badge, Panel } from '../parts/panel.tsx';
import { Name } from '../parts/player-text.tsx';
import { Empty, Loaded, Pager } from '../parts/states.tsx';
import { RunList } from '../runs/run-list.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { Budget, useToday } from '../usage/budget.tsx';
import { Attention } from './attention.tsx';
import { useServers } from './servers.ts';

const SERVERS_A_PAGE = 6;
const NAMES_SHOWN = 24;
const LINKS = [
  ['rcon', 'RCON'],
  ['log', 'Log'],
  ['bot', 'Bot'],
] as const;

function Online({ server }: { server: string }): ReactNode {
  return (
    <Loaded reading={useRead<Players>(`/servers/${server}/players`, 5_000)}>
      {({ items, max }) => (
        <>
          <p className="figure">
            {items.length} <small>of {max}</small>
          </p>
          <ul className="chips">
            {items.slice(0, NAMES_SHOWN).map(({ name, uuid }) => (
              <li key={uuid}>
                <Name>{name}</Name>
              </li>
            ))}
            {items.length > NAMES_SHOWN && <li>and {items.length - NAMES_SHOWN} more</li>}
          </ul>
        </>
      )}
    </Loaded>
  );
}

function ServerCard({ server }: { server: Server }): ReactNode {
  const today = useToday(server.id);
  const used = LINKS.filter(([key]) => !server.botAlone || key === 'bot');
  const faults = new Map(used.map(([key, label]) => [server[key].message, label] as const).reverse());
  const links = used.map(([key, label]) => (
    <Badge key={key} status={server[key].state}>
      {label} {server[key].state}
    </Badge>
  ));
  return (
    <Panel
      title={
        <>
          {server.id} {server.version && <small>Minecraft {server.version}</small>}
        </>
      }
      tools={links}
    >
      {[...faults].reverse().map(
        ([message, label]) =>
          message && (
            <p key={label} className="note warn">
              <b>{label}:</b> {message}
            </p>
          ),
      )}
      <div className="thirds">
        <div>
          <h3>Players</h3>
          {server.connected ? <Online server={server.id} /> : <p className="figure">–</p>}
        </div>
        <div>
          <h3>Today's budget</h3>
          <Loaded reading={today}>{(usage) => <Budget today={usage} />}</Loaded>
        </div>
        <div>
          <h3>Needs attention</h3>
          <Attention server={server} />
        </div>
      </div>
    </Panel>
  );
}

function Cards({ items }: Page<Server>): ReactNode {
  const [page, setPage] = useState(0);
  const from = page * SERVERS_A_PAGE;
  // Those that are down come first, so that none hides on a later page.
  const sorted = items.toSorted((a, b) => Number(a.connected) - Number(b.connected));
  return (
    <>
      {sorted.slice(from, from + SERVERS_A_PAGE).map((server) => (
        <ServerCard key={server.id} server={server} />
      ))}
      <Pager
        number={page + 1}
        back={page > 0 ? () => setPage(page - 1) : undefined}
        onward={from + SERVERS_A_PAGE < items.length ? () => setPage(page + 1) : undefined}
      />
    </>
  );
}

export function OverviewPage(): ReactNode {
  const { server, isOperator } = useSession();
  const empty = (
    <Empty title="No runs yet">
      An operator starts one with <code>!agent</code> in the game
      {isOperator && (
        <>
          , or you can <a href={linkTo(server, 'runs')}>send a prompt</a>
        </>
      )}
      .
    </Empty>
  );
  return (
    <>
      <Loaded reading={useServers()}>{(servers) => <Cards {...servers} />}</Loaded>
      <Panel title={`Latest runs on ${server}`}>
        <RunList query={{ limit: 6 }} empty={empty} />
      </Panel>
    </>
  );
}
