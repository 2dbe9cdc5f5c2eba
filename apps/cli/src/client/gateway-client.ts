import { readConnection, resolveDataDir } from '../data-folder/connection.ts';
import { NotRunning } from '../exit-codes.ts';

export interface Target {
  dataDir?: string;
  server?: string;
}

export interface Gateway {
  url: string;
  token: string;
}

/** The gateway in `LODEWRIGHT_URL`, else the one that runs on the data folder. Read anew each time: a port can change. */
export function findGateway({ dataDir }: Target): Gateway {
  const { LODEWRIGHT_URL: url, LODEWRIGHT_TOKEN: token } = process.env;
  if (url && !dataDir) {
    if (!/^https?:\/\//.test(url) || !URL.canParse(url))
      throw new Error('LODEWRIGHT_URL must be an address such as http://127.0.0.1:7420.');
    if (!token) throw new Error('LODEWRIGHT_URL is set, so set LODEWRIGHT_TOKEN too.');
    return { url: url.replace(/(\/mcp)?\/*$/, ''), token: token.trim() };
  }
  const folder = resolveDataDir(dataDir);
  const connection = readConnection(folder);
  if (connection) return { url: connection.url, token: token?.trim() || connection.token };
  throw new NotRunning(
    `Lodewright is not running on ${folder}. Start it, name its folder with --data-dir, or set LODEWRIGHT_URL and LODEWRIGHT_TOKEN.`,
  );
}

export async function send(
  gateway: Gateway,
  path: string,
  init: RequestInit & { headers?: Record<string, string> },
): Promise<Response> {
  const headers = { authorization: `Bearer ${gateway.token}`, 'content-type': 'application/json', ...init.headers };
  try {
    return await fetch(gateway.url + path, { signal: AbortSignal.timeout(58_000), ...init, headers });
  } catch (error) {
    const { cause, message } = error as Error & { cause?: { code?: string } };
    throw new NotRunning(
      `The gateway at ${gateway.url} does not answer (${cause?.code ?? message}). Check that Lodewright is running.`,
      { cause: error },
    );
  }
}

export async function problemOf(response: Response): Promise<Error> {
  const problem = (await response.json().catch(() => ({}))) as {
    code?: string;
    detail?: string;
    error?: { message?: string };
  };
  return new Error(
    problem.detail
      ? `${problem.code}: ${problem.detail}`
      : (problem.error?.message ?? `The gateway answered ${response.status}.`),
  );
}

export async function rest<Answer>(target: Target, method: string, path: string, body?: unknown): Promise<Answer> {
  const response = await send(findGateway(target), path, { method, body: JSON.stringify(body) });
  if (!response.ok) throw await problemOf(response);
  return (await response.json()) as Answer;
}

/** `/v1/servers/ID` for the server that was named, else for the only one, else for `default`. */
export async function serverPath(target: Target): Promise<string> {
  if (target.server) return `/v1/servers/${encodeURIComponent(target.server)}`;
  const { items } = await rest<{ items: { id: string }[] }>(target, 'GET', '/v1/servers');
  return `/v1/servers/${items.length === 1 ? items[0]?.id : 'default'}`;
}
