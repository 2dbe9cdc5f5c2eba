import { listHistory, type OutputOf, outside, playerOf, summariseHistory } from '@lodewright/contracts';
import type { agentBrief, Ask, Caller, ToolOutput } from '@lodewright/tools';
import { placeText } from '../memories/lines.ts';

type Tally = OutputOf<typeof summariseHistory>['kinds'][number];

/** In the order that they are told. */
const NOUNS: Partial<Record<Tally['kind'], [one: string, many: string]>> = {
  player_joined: ['join', 'joins'],
  player_died: ['death', 'deaths'],
  advancement: ['advancement', 'advancements'],
  player_chat: ['line of chat', 'lines of chat'],
  moderation: ['moderation', 'moderations'],
  edit: ['edit by Lodewright', 'edits by Lodewright'],
  server_started: ['start of the server', 'starts of the server'],
  lag: ['complaint of lag', 'complaints of lag'],
};

function lineOf({ count, players, playerCount }: Tally, [one, many]: [string, string]): string {
  const names = players.map((name) => (/^\.?\w{1,16}$/.test(name) ? name : outside(name)));
  const more = playerCount > names.length ? ` and ${playerCount - names.length} more` : '';
  return `${count} ${count === 1 ? one : many}${names.length > 0 ? ` (${names.join(', ')}${more})` : ''}`;
}

/** What of history this caller may know: an operator all, and the companion where its own player died. */
export async function briefOfHistory(
  { principal, player }: Caller,
  ask: Ask,
): Promise<Pick<ToolOutput<typeof agentBrief>, 'away' | 'lastDeath'>> {
  const own = playerOf(principal)?.name;
  if (principal.role === 'companion' && own !== undefined) {
    const { events } = await ask(listHistory, { player: own, kinds: ['player_died'], limit: 10 });
    // In offline mode "bob" is another player than "Bob".
    const death = events.find((event) => `player:${event.player?.uuid}` === principal.id);
    return { lastDeath: death?.position && `${placeText(death.position, outside)}, at ${death.at}` };
  }
  if (principal.role !== 'operator' && principal.role !== 'admin') return {};
  const { since, kinds } = await ask(summariseHistory, { player: own ?? player ?? undefined });
  const happened = Object.entries(NOUNS).flatMap(([kind, nouns]) =>
    kinds.flatMap((tally) => (tally.kind === kind ? lineOf(tally, nouns) : [])),
  );
  return { away: { since, happened } };
}
