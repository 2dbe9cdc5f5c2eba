import type { Approval, Change, Page, RunSummary } from '@lodewright/contracts';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ErrorGroup, Players, Server } from '../gateway/answers.ts';
import { useRead } from '../gateway/reading.ts';
import { gatewayNow, withQuery } from '../gateway/rest.ts';
import { Loading } from '../parts/states.tsx';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import { NEARLY_SPENT, spentShare, useToday } from '../usage/budget.tsx';

const EVERY_MS = 15_000;
const limit = 20;

const isRecent = (at: string): boolean => gatewayNow() - Date.parse(at) < 86_400_000;

/** One that the settings switch off is not missed. */
const isBotMissing = ({ state, message }: Server['bot']): boolean =>
  state !== 'connected' && message !== null && !message.startsWith('The bot is disabled');

function counted(items: unknown[] | undefined, one: string, many: string): string | undefined {
  if (!items?.length) return undefined;
  return items.length === 1 ? `1 ${one}` : `${items.length}${items.length === limit ? ' or more' : ''} ${many}`;
}

export function Attention({ server: { id: server, connected, botAlone, bots, log } }: { server: Server }): ReactNode {
  const { isOperator } = useSession();
  const approvals = useRead<Page<Approval>>(withQuery('/approvals', { server, status: 'pending' }), EVERY_MS);
  const runs = useRead<Page<RunSummary>>(withQuery('/runs', { server, status: 'failed', limit }), EVERY_MS);
  const errors = useRead<Page<ErrorGroup>>(withQuery(`/servers/${server}/errors`, { limit }), EVERY_MS);
  const changes = useRead<Page<Change>>(
    isOperator ? withQuery('/changes', { server, status: 'proposed', limit }) : null,
    EVERY_MS,
  );
  const today = useToday(server);
  // A server whose game has hung still lets RCON log in, and only a command finds that out.
  const players = useRead<Players>(connected ? `/servers/${server}/players` : null);
  const readings = [players, approvals, runs, errors, changes, today];

  const share = today.data ? spentShare(today.data) : 0;
  const failed = runs.data?.items.filter(({ createdAt }) => isRecent(createdAt));
  const thrown = errors.data?.items.filter(({ lastSeenAt }) => isRecent(lastSeenAt));
  const matters = [
    { words: !connected && (botAlone ? 'The bot is not in the game' : 'Commands cannot reach the game') },
    ...bots.filter(isBotMissing).map(({ name }) => ({
      words: connected && `${bots.length > 1 ? name : 'The bot'} is not in the game`,
      to: linkTo(server, 'bot', undefined, bots.length > 1 ? { bot: name } : {}),
    })),
    { words: log.state === 'connecting' && "The server's log cannot be read" },
    { words: readings.find(({ error }) => error)?.error?.message },
    {
      words: counted(approvals.data?.items, 'call waits for a yes', 'calls wait for a yes'),
      to: linkTo(server, 'runs'),
    },
    {
      words: share >= NEARLY_SPENT && `${Math.min(100, Math.floor(share * 100))}% of today's budget is spent`,
      to: linkTo(server, 'usage'),
    },
    {
      words: counted(changes.data?.items, 'fix waits for review', 'fixes wait for review'),
      to: linkTo(server, 'errors'),
    },
    {
      words: counted(thrown, 'error in the log in the last day', 'errors in the log in the last day'),
      to: linkTo(server, 'errors'),
    },
    {
      words: counted(failed, 'run failed in the last day', 'runs failed in the last day'),
      to: linkTo(server, 'runs', failed?.[0]?.id),
    },
  ].filter(({ words }) => words);

  if (matters.length === 0 && readings.some(({ isLoading }) => isLoading)) return <Loading />;
  return (
    <ul className="attention">
      {matters.length === 0 && (
        <li className="calm">
          <CircleCheck /> Nothing does.
        </li>
      )}
      {matters.map(({ words, to }) => (
        <li key={String(words)}>
          <TriangleAlert /> {to ? <a href={to}>{words}</a> : words}
        </li>
      ))}
    </ul>
  );
}
