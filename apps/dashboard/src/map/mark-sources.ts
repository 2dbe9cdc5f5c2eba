import type { EditSummary, Page } from '@lodewright/contracts';
import type { getHistory, ruleList } from '@lodewright/tools';
import { useEffect, useMemo, useState } from 'react';
import type { MapPlace, Players } from '../gateway/answers.ts';
import { useAfterEvents } from '../gateway/game-events.ts';
import { useRead } from '../gateway/reading.ts';
import { withQuery } from '../gateway/rest.ts';
import { useNews } from '../gateway/stream.ts';
import { type ResultOf, useTool } from '../gateway/tool-calls.ts';
import { useHasRcon } from '../overview/servers.ts';
import { some, spoken } from '../parts/wording.ts';
import { linkTo } from '../route.ts';
import { useSession } from '../session.ts';
import type { Flat } from './address.ts';
import { boxed, type Mark } from './marks.ts';

/** A bot's state comes twice a second while it is in the game. */
const STALE_MS = 5_000;
/** Places are read again when the view has moved about this many blocks. */
const PLACES_STEP = 512;
const MOST = 200;

export interface Marks {
  marks: Mark[];
  /** Why the layer could not be read. */
  fault?: string;
}

const isOddName = (name: string): boolean => !/^\.?\w{1,16}$/.test(name);

function useMarks<Answer>(
  { data, error }: { data?: Answer; error?: Error },
  marksOf: (answer: Answer, server: string) => Mark[],
): Marks {
  const { server } = useSession();
  return useMemo(
    () => ({ marks: data ? marksOf(data, server) : [], fault: error?.message }),
    [data, error, marksOf, server],
  );
}

export function useBots(): Marks {
  const [bots, setBots] = useState<(Mark & { heardAt: number })[]>([]);
  useNews('bot-state', ({ bot, position, yaw, job }) => {
    const mark = { key: `bot ${bot}`, title: bot, dimension: position.dimension, point: position, yaw };
    const detail = job ? spoken(job.kind) : undefined;
    setBots((before) =>
      [
        ...before.filter(({ key }) => key !== mark.key),
        { ...mark, layer: 'bots' as const, detail, heardAt: Date.now() },
      ].sort((a, b) => a.key.localeCompare(b.key)),
    );
  });
  useEffect(() => {
    const isFresh = ({ heardAt }: { heardAt: number }): boolean => heardAt > Date.now() - STALE_MS;
    const timer = setInterval(() => setBots((all) => (all.every(isFresh) ? all : all.filter(isFresh))), STALE_MS);
    return () => clearInterval(timer);
  }, []);
  return useMemo(() => ({ marks: bots }), [bots]);
}

const playerMarks = ({ items }: Players): Mark[] =>
  items.flatMap(({ uuid, name, place }) =>
    place
      ? {
          key: `player ${uuid}`,
          layer: 'players',
          title: name,
          isPlayerText: isOddName(name),
          dimension: place.dimension,
          point: place,
        }
      : [],
  );

export function usePlayers(): Marks {
  return useMarks(useRead<Players>(`/servers/${useSession().server}/players?places=true`, 5_000), playerMarks);
}

export function usePlaces(dimension: string, middle: Flat): Marks {
  const [x, z] = [middle.x, middle.z].map((value) => Math.round(value / PLACES_STEP) * PLACES_STEP);
  const path = withQuery(`/servers/${useSession().server}/map/places`, { dimension, x, z });
  const { data, error } = useRead<Page<MapPlace>>(path, 10_000);
  // Those of the last view stay until the next are there, unless they are of another dimension.
  const [kept, setKept] = useState({ dimension, data });
  if (data && data !== kept.data) setKept({ dimension, data });
  return useMemo(() => {
    const marks = (kept.data?.items ?? []).map(({ id, title, kind, trust, area, ...point }): Mark => ({
      key: `memory ${id}`,
      layer: 'areas',
      title: trust === 'operator' ? spoken(title) : title,
      isPlayerText: trust !== 'operator',
      isMinor: kind === 'landmark',
      dimension: kept.dimension,
      ...(area ? boxed(area) : { point }),
    }));
    return { marks, fault: error?.message };
  }, [kept, error]);
}

const editMarks = ({ items }: Page<EditSummary>, server: string): Mark[] =>
  items
    .filter(({ tool, undoState }) => tool !== 'undo' && undoState !== 'undone')
    .flatMap(({ id, tool, at, blocks, principal, context, regions }) =>
      regions.map(({ dimension, ...box }, index) => ({
        key: `edit ${id} ${index}`,
        layer: 'edits',
        title: `${spoken(tool)} by ${principal.name}`,
        isPlayerText: principal.id.startsWith('player:') && isOddName(principal.name),
        isMinor: true,
        detail: some(blocks, 'block'),
        link: { words: 'Its calls in the audit log', href: linkTo(server, 'audit', context) },
        ...{ at, dimension, ...boxed(box) },
      })),
    );

export function useEdits(): Marks {
  return useMarks(useRead<Page<EditSummary>>(`/servers/${useSession().server}/edits?limit=${MOST}`, 10_000), editMarks);
}

const deathMarks = ({ result, texts }: ResultOf<typeof getHistory>, server: string): Mark[] =>
  result.events.flatMap(({ at, player = '', position, cause }) =>
    position
      ? {
          key: `death ${at} ${player}`,
          layer: 'deaths',
          title: `${texts[player] ?? player} died`,
          isPlayerText: player in texts,
          detail: cause?.startsWith('death.') ? spoken(cause.split('.')[2] ?? '') : undefined,
          link: {
            words: 'What they carried',
            href: linkTo(server, 'history', undefined, { kind: 'deaths', player: texts[player] ?? player }),
          },
          ...{ at, dimension: texts[position.dimension] ?? position.dimension, point: position },
        }
      : [],
  );

export function useDeaths(): Marks {
  const { server, isOperator } = useSession();
  const deaths = useTool<typeof getHistory>(
    server,
    'get_history',
    isOperator ? { kinds: ['player_died'], limit: MOST } : null,
  );
  useAfterEvents((kind) => kind === 'player_died', deaths.mutate);
  return useMarks(deaths, deathMarks);
}

const ruleMarks = ({ result, texts }: ResultOf<typeof ruleList>, server: string): Mark[] =>
  result.rules.flatMap(({ name, enabled, boxes }) =>
    boxes.map(({ dimension, ...box }, index) => ({
      key: `rule ${name} ${index}`,
      layer: 'rules',
      title: texts[name] ?? name,
      isPlayerText: name in texts,
      detail: enabled ? undefined : 'switched off',
      link: { words: 'All rules', href: linkTo(server, 'rules') },
      ...{ dimension: texts[dimension] ?? dimension, ...boxed(box) },
    })),
  );

export function useRules(): Marks {
  const { server, isOperator } = useSession();
  const hasRcon = useHasRcon(server);
  const rules = useTool<typeof ruleList>(server, 'rule_list', isOperator && hasRcon ? {} : null);
  return useMarks(rules, ruleMarks);
}

/** The game lists a bot among its players. */
export const withoutBots = (players: Mark[], bots: Mark[]): Mark[] =>
  players.filter(({ title }) => !bots.some((bot) => bot.title === title));
