import {
  deedDone,
  erasePlayer,
  gameEvent,
  type HistoryEntry,
  importHistory,
  type InputOf,
  type OutputOf,
  recordVisits,
} from '@lodewright/contracts';
import { Handles, inBackground, type Origin, SettingsStore, storable } from '@lodewright/service';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { createHash } from 'node:crypto';
import { Database } from '../database.ts';
import { Prisma } from '../generated/client.ts';
import { oldestKept } from './retention.ts';

const HOUR_MS = 3_600_000;
const DELETED_AT_ONCE = 10_000;

const hashOf = (name: string): string => createHash('sha256').update(name.toLowerCase()).digest('hex');

const notErased = (serverId: string, at: Prisma.Sql): Prisma.Sql => Prisma.sql`NOT EXISTS (
  SELECT FROM lodewright_memory.erasures e WHERE e.server_id = ${serverId} AND e.name_hash = n.hash AND e.at >= ${at})`;

/** Stores history, and deletes it again. */
@Injectable()
export class HistoryRecorder implements OnApplicationBootstrap {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  onApplicationBootstrap(): void {
    const prune = (): void => inBackground('delete old history', this.prune());
    prune();
    setInterval(prune, HOUR_MS).unref();
    this.settings.onChange(prune);
  }

  @Handles(gameEvent)
  @Handles(deedDone)
  async record(event: HistoryEntry, { serverId }: Origin): Promise<void> {
    await this.insert(serverId, [event], false);
  }

  @Handles(importHistory)
  async import({ events }: InputOf<typeof importHistory>, { serverId }: Origin): Promise<Record<string, never>> {
    await this.insert(serverId, events, true);
    return {};
  }

  @Handles(recordVisits)
  async visits({ visits }: InputOf<typeof recordVisits>, { serverId }: Origin): Promise<Record<string, never>> {
    const rows = visits.map(({ player, ...visit }) => ({ ...visit, ...player, hash: hashOf(player.name) }));
    const corners = ['min', 'max'].flatMap((corner) =>
      [...'xyz'].map((axis) => `floor((n.${corner}->>'${axis}')::float)`),
    );
    await this.db.$executeRaw`
      INSERT INTO lodewright_memory.visits
        (id, server_id, player_name, player_uuid, dimension, min_x, min_y, min_z, max_x, max_y, max_z, start, "end")
      SELECT id, ${serverId}, name, uuid, dimension, ${Prisma.raw(corners.join())}, start, "end"
      FROM jsonb_to_recordset(${JSON.stringify(storable(rows))}::jsonb) AS n(id uuid, name text, uuid text, hash text,
        dimension text, min jsonb, max jsonb, start timestamptz, "end" timestamptz)
      WHERE ${notErased(serverId, Prisma.raw('n.start'))}
      ON CONFLICT (id) DO UPDATE SET min_x = excluded.min_x, min_y = excluded.min_y, min_z = excluded.min_z,
        max_x = excluded.max_x, max_y = excluded.max_y, max_z = excluded.max_z, "end" = excluded."end"
      WHERE visits.server_id = excluded.server_id`;
    return {};
  }

  /** Also what the same account did under other names. */
  @Handles(erasePlayer)
  async erase({ player }: InputOf<typeof erasePlayer>, { serverId }: Origin): Promise<OutputOf<typeof erasePlayer>> {
    const key = storable(player).toLowerCase();
    const accounts = await this.db.$queryRaw<{ name: string; uuid: string }[]>`
      WITH theirs AS (
        SELECT player_uuid AS uuid FROM lodewright_memory.history_events WHERE server_id = ${serverId} AND player_key = ${key}
        UNION SELECT player_uuid FROM lodewright_memory.visits WHERE server_id = ${serverId} AND lower(player_name) = ${key}
        UNION SELECT uuid FROM lodewright_memory.accounts WHERE server_id = ${serverId} AND lower(name) = ${key})
      SELECT DISTINCT coalesce(player_key, ${key}) AS name, theirs.uuid
      FROM theirs LEFT JOIN lodewright_memory.history_events ON server_id = ${serverId} AND player_uuid = theirs.uuid
      WHERE theirs.uuid IS NOT NULL`;
    const names = [...new Set([key, ...accounts.map(({ name }) => name)])];
    const uuids = { in: accounts.map(({ uuid }) => uuid) };
    for (const name of names) {
      const [row, at] = [{ serverId, nameHash: hashOf(name) }, new Date()];
      await this.db.erasure.upsert({ where: { serverId_nameHash: row }, create: { ...row, at }, update: { at } });
    }
    const theirs = [{ playerUuid: uuids }, { playerKey: { in: names }, playerUuid: null }];
    const events = await this.db.historyEvent.deleteMany({ where: { serverId, OR: theirs } });
    const visits = await this.db.visit.deleteMany({ where: { serverId, playerUuid: uuids } });
    await this.db.account.deleteMany({ where: { serverId, uuid: uuids } });
    return { events: events.count, visits: visits.count };
  }

  private async insert(serverId: string, events: HistoryEntry[], imported: boolean): Promise<void> {
    const oldest = oldestKept(this.settings);
    const rows = events
      .filter(({ at }) => this.settings.current.history.days > 0 && new Date(at) >= oldest)
      .map(({ id, kind, at, proved, player, position, ...details }) => ({
        ...{ id, kind, at, proved, details, ...player, ...position },
        ...(player && { key: player.name.toLowerCase(), hash: hashOf(player.name) }),
      }));
    if (rows.length === 0) return;
    // A line of the log and the event that was heard live are a few seconds apart.
    const wasHeard = Prisma.sql`EXISTS (
      SELECT FROM lodewright_memory.history_events h
      WHERE h.server_id = ${serverId} AND h.kind = n.kind AND NOT h.imported AND h.player_key IS NOT DISTINCT FROM n.key
        AND h.at BETWEEN n.at - interval '2 s' AND n.at + interval '8 s')`;
    await this.db.$executeRaw`
      WITH added AS (
        INSERT INTO lodewright_memory.history_events
          (id, server_id, kind, at, proved, imported, player_name, player_key, player_uuid, dimension, x, y, z, details)
        SELECT id, ${serverId}, kind, at, proved, ${imported}, name, key, uuid, dimension, x, y, z, details
        FROM jsonb_to_recordset(${JSON.stringify(storable(rows))}::jsonb) AS n(id uuid, kind text, at timestamptz,
          proved boolean, name text, key text, uuid text, hash text, dimension text, x float, y float, z float, details jsonb)
        WHERE ${notErased(serverId, Prisma.raw('n.at'))} ${imported ? Prisma.sql`AND NOT ${wasHeard}` : Prisma.empty}
        ON CONFLICT (id) DO NOTHING
        RETURNING kind, at, player_name, player_uuid)
      INSERT INTO lodewright_memory.accounts (server_id, uuid, name, seen_at)
      SELECT DISTINCT ON (player_uuid) ${serverId}, player_uuid, player_name, at FROM added
      WHERE kind IN ('player_joined', 'player_left') AND player_uuid IS NOT NULL ORDER BY player_uuid, at DESC
      ON CONFLICT (server_id, uuid) DO UPDATE SET name = excluded.name, seen_at = excluded.seen_at
      WHERE accounts.seen_at < excluded.seen_at`;
  }

  private async prune(): Promise<void> {
    const oldest = oldestKept(this.settings);
    for (const [table, column] of [
      ['history_events', 'at'],
      ['visits', 'start'],
      ['accounts', 'seen_at'],
    ] as const) {
      const rows = Prisma.raw(`lodewright_memory.${table}`);
      for (let deleted = DELETED_AT_ONCE; deleted === DELETED_AT_ONCE;)
        deleted = await this.db.$executeRaw`DELETE FROM ${rows} WHERE ctid = ANY(ARRAY(
          SELECT ctid FROM ${rows} WHERE ${Prisma.raw(column)} < ${oldest} LIMIT ${DELETED_AT_ONCE}))`;
    }
  }
}
