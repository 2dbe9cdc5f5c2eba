import { storable } from '@lodewright/service';

const MAX_STORED_JSON = 70_000;

/** A value as it is kept in the audit log or a step: whole, or else its start and its size. */
export function abridged(value: unknown): unknown {
  const json = JSON.stringify(value) ?? '';
  if (json.length <= MAX_STORED_JSON) return value;
  return { abridged: true, length: json.length, start: json.slice(0, MAX_STORED_JSON / 2) };
}

/** The condition for rows of the servers that a caller may see (null is all), narrowed to the one it asked for. */
export function onServers(query: { servers: string[] | null; server?: string }): {
  serverId: { in: string[] | undefined; equals: string | undefined };
} {
  return { serverId: { in: query.servers ?? undefined, equals: storable(query.server) } };
}
