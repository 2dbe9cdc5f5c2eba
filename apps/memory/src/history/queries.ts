import {
  findAccounts,
  type HistoryEntry,
  type InputOf,
  listHistory,
  listVisitors,
  type OutputOf,
  summariseHistory,
  tallyLag,
  tallyPlayers,
  toPage,
} from '@lodewright/contracts';
import { Handles, type Origin, SettingsStore, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Database } from '../database.ts';
import { Prisma } from '../generated/client.ts';
import { playTimes, type Presence } from './play-time.ts';
import { DAY_MS, oldestKept } from './retention.ts';

const EVENTS = Prisma.raw('lodewright_memory.history_events');
const NAMES_IN_SUMMARY = 4;
const MAX_LISTED = 1_000;
/** A session that began longer before a window than this is not counted in it. */
const LONGEST_SESSION_MS = 7 * DAY_MS;
/** The connector begins a new visit sooner than this. */
const LONGEST_VISIT_MS = 3_600_000;

interface Row extends Pick<HistoryEntry, 'id' | 'kind' | 'proved'> {
  sequence: bigint;
  at: Date;
  name: string | null;
  uuid: string | null;
  dimension: string | null;
  x: number;
  y: number;
  z: number;
  details: object;
}

function entryOf({ id, kind, at, proved, name, uuid, dimension, x, y, z, details }: Row): HistoryEntry {
  const player = name === null ? undefined : { name, uuid: uuid ?? undefined };
  const position = dimension === null ? undefined : { x, y, z, dimension };
  return { id, kind, at: at.toISOString(), proved, player, position, ...details };
}

@Injectable()
export class HistoryQueries {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  @Handles(listHistory)
  async list(query: InputOf<typeof listHistory>, { serverId }: Origin): Promise<OutputOf<typeof listHistory>> {
    const { since, until, player, kinds, near, limit, cursor } = storable(query);
    const [time = '', sequence = ''] = cursor?.split('_') ?? [];
    const where = Prisma.join(
      [
        Prisma.sql`server_id = ${serverId} AND at >= ${this.kept(since)}`,
        until && Prisma.sql`at <= ${new Date(until)}`,
        cursor && Prisma.sql`(at, sequence) < (${new Date(Number(time))}, ${BigInt(sequence)})`,
        player && Prisma.sql`player_key = ${player.toLowerCase()}`,
        near &&
          Prisma.sql`dimension = ${near.dimension} AND y BETWEEN ${near.y - near.radius} AND ${near.y + near.radius}
            AND x BETWEEN ${near.x - near.radius} AND ${near.x + near.radius}
            AND z BETWEEN ${near.z - near.radius} AND ${near.z + near.radius}`,
      ].filter(Boolean),
      ' AND ',
    );
    // An index gives one kind in order, but not several. So each has a page of its own, and the pages are merged.
    const ofKinds = kinds ? [...new Set(kinds)].map((kind) => Prisma.sql`kind = ${kind}`) : [];
    const newest = Prisma.sql`ORDER BY at DESC, sequence DESC LIMIT ${limit + 1}`;
    const pages = (ofKinds.length > 0 ? ofKinds : [Prisma.sql`kind NOT IN ('dusk', 'dawn')`]).map(
      (ofKind) => Prisma.sql`(SELECT * FROM ${EVENTS} WHERE ${where} AND ${ofKind} ${newest})`,
    );
    const rows = await this.db.$queryRaw<Row[]>`
      SELECT sequence, id, kind, at, proved, player_name AS name, player_uuid AS uuid, dimension, x, y, z, details
      FROM (${Prisma.join(pages, ' UNION ALL ')}) AS pages ${newest}`;
    const { items, next } = toPage(rows, limit, (row) => row.sequence, entryOf);
    return { events: items, next: next && `${rows[items.length - 1]?.at.getTime()}_${next}` };
  }

  @Handles(summariseHistory)
  async summarise(
    { player }: InputOf<typeof summariseHistory>,
    origin: Origin,
  ): Promise<OutputOf<typeof summariseHistory>> {
    const left = player && (await this.list({ player, kinds: ['player_left'], limit: 1 }, origin)).events[0]?.at;
    const since = left || new Date(Date.now() - DAY_MS).toISOString();
    const kinds = await this.db.$queryRaw<OutputOf<typeof summariseHistory>['kinds']>`
      SELECT kind, sum(n)::int AS count, count(name)::int AS "playerCount",
        (array_remove(array_agg(name ORDER BY n DESC, name), NULL))[1:${NAMES_IN_SUMMARY}::int] AS players
      FROM (
        SELECT kind, player_name AS name, count(*) AS n FROM ${EVENTS}
        WHERE server_id = ${origin.serverId} AND at > ${this.kept(since)}
          AND player_key IS DISTINCT FROM ${storable(player ?? '').toLowerCase()}
        GROUP BY 1, 2) AS counted
      GROUP BY kind`;
    return { since, kinds };
  }

  @Handles(tallyLag)
  async lag({ since }: InputOf<typeof tallyLag>, { serverId }: Origin): Promise<OutputOf<typeof tallyLag>> {
    const rows = await this.db.$queryRaw<{ hour: Date; count: number; worstMs: number }[]>`
      SELECT date_trunc('hour', at, 'UTC') AS hour, count(*)::int AS count, max((details->>'behindMs')::float) AS "worstMs"
      FROM ${EVENTS} WHERE server_id = ${serverId} AND kind = 'lag' AND at >= ${this.kept(since)}
      GROUP BY 1 ORDER BY 1 DESC LIMIT ${MAX_LISTED}`;
    return { hours: rows.reverse().map((row) => ({ ...row, hour: row.hour.toISOString() })) };
  }

  @Handles(tallyPlayers)
  async players(
    { of, since, online }: InputOf<typeof tallyPlayers>,
    { serverId }: Origin,
  ): Promise<OutputOf<typeof tallyPlayers>> {
    const start = this.kept(since);
    const values = await (of === 'deaths' ? this.deaths(serverId, start) : this.playTimes(serverId, start, online));
    const players = [...values].map(([name, value]) => ({ name, value: Math.round(value) }));
    const first = await this.db.historyEvent.findFirst({ where: { serverId }, orderBy: { at: 'asc' } });
    const from = first?.at ?? new Date();
    return {
      players: players.sort((a, b) => b.value - a.value).slice(0, MAX_LISTED),
      from: from > new Date(since) ? from.toISOString() : undefined,
    };
  }

  @Handles(findAccounts)
  async accounts(query: InputOf<typeof findAccounts>, { serverId }: Origin): Promise<OutputOf<typeof findAccounts>> {
    const { name = '', uuids } = storable(query);
    return {
      players: await this.db.$queryRaw`
        SELECT name, uuid FROM lodewright_memory.accounts
        WHERE server_id = ${serverId} AND (lower(name) = ${name.toLowerCase()} OR uuid = ANY(${uuids}::text[]))
        ORDER BY seen_at DESC`,
    };
  }

  @Handles(listVisitors)
  async visitors(
    { dimension, min, max, since }: InputOf<typeof listVisitors>,
    { serverId }: Origin,
  ): Promise<OutputOf<typeof listVisitors>> {
    const start = this.kept(since);
    const rows = await this.db.$queryRaw<{ uuid: string; name: string; first: Date; last: Date; seconds: number }[]>`
      SELECT player_uuid AS uuid, (array_agg(player_name ORDER BY start DESC))[1] AS name,
        min(greatest(start, ${start})) AS first, max("end") AS last,
        sum(extract(epoch FROM "end" - greatest(start, ${start})))::int AS seconds
      FROM lodewright_memory.visits
      WHERE server_id = ${serverId} AND start >= ${new Date(start.getTime() - LONGEST_VISIT_MS)} AND "end" >= ${start}
        AND dimension = ${dimension} AND max_x >= ${min.x} AND min_x <= ${max.x}
        AND max_y >= ${min.y} AND min_y <= ${max.y} AND max_z >= ${min.z} AND min_z <= ${max.z}
      GROUP BY 1 ORDER BY seconds DESC LIMIT ${MAX_LISTED}`;
    return {
      visitors: rows.map(({ first, last, seconds, ...player }) => ({
        ...{ player, seconds },
        first: first.toISOString(),
        last: last.toISOString(),
      })),
    };
  }

  /** Rows are deleted once an hour, so older ones may still be there. */
  private kept(since: string | undefined): Date {
    return new Date(Math.max(since ? Date.parse(since) : 0, oldestKept(this.settings).getTime()));
  }

  private async deaths(serverId: string, since: Date): Promise<Map<string, number>> {
    const where = { serverId, kind: 'player_died', at: { gte: since } };
    const rows = await this.db.historyEvent.groupBy({ by: ['playerName'], where, _count: true });
    return new Map(rows.map(({ playerName, _count }) => [playerName ?? '', _count]));
  }

  private async playTimes(serverId: string, since: Date, online: string[]): Promise<Map<string, number>> {
    const events = await this.db.$queryRaw<Presence[]>`
      SELECT kind, (extract(epoch FROM at) * 1000)::float AS at, player_name AS name,
        CASE WHEN kind = 'server_started' THEN (
          SELECT (extract(epoch FROM max(earlier.at)) * 1000)::float FROM ${EVENTS} earlier
          WHERE earlier.server_id = ${serverId} AND earlier.at < e.at) END AS "lastBefore"
      FROM ${EVENTS} e
      WHERE server_id = ${serverId} AND e.at >= ${new Date(since.getTime() - LONGEST_SESSION_MS)}
        AND kind IN ('player_joined', 'player_left', 'server_started', 'server_stopped')
      ORDER BY e.at, sequence`;
    return playTimes(events, since.getTime(), Date.now(), online);
  }
}
