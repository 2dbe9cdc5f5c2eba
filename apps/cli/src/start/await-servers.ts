import type { Connection } from '../data-folder/connection.ts';
import { waitUntil } from '../supervisor/wait-until.ts';
import { getIfOk } from './local-request.ts';

const OWN_LIMIT_MS = 10_000;
const OTHERS_LIMIT_MS = 2_000;

type Link = { state: string; message?: string | null } | null;

/** The part of `GET /v1/servers` that the launcher reads. */
export interface ServerStatus {
  id: string;
  botAlone?: boolean;
  rcon?: Link;
  bot?: Link;
}

/** Waits a little for the connectors to attach. A server that is down must not keep the rest from being ready. */
export async function awaitServers(
  { url, token, practice, server }: Connection,
  signal: AbortSignal,
): Promise<ServerStatus[]> {
  let servers: ServerStatus[] = [];
  const holds = (condition: () => boolean) => async (): Promise<boolean> => {
    const body = await getIfOk(`${url}/v1/servers`, { authorization: `Bearer ${token}` });
    if (body !== null) servers = (JSON.parse(body) as { items: ServerStatus[] }).items;
    return body !== null && condition();
  };
  const oursAttached = (): boolean => servers.some(({ id, rcon }) => id === 'default' && rcon?.state === 'connected');
  const allTried = (): boolean =>
    servers
      .map(({ botAlone, bot, rcon }) => (botAlone ? bot : rcon))
      .every((link) => link?.state === 'connected' || link?.message);
  const isOurs = Boolean(practice ?? server);
  if (isOurs) await waitUntil(holds(oursAttached), OWN_LIMIT_MS, signal);
  if (!isOurs || !allTried()) await waitUntil(holds(allTried), OTHERS_LIMIT_MS, signal);
  return servers;
}
