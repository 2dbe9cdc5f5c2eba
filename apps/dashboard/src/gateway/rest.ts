import { Kept } from './kept.ts';

/** No cookie: a browser would send that to every other port of the same host. */
export const signIn = new Kept('lodewright.sign-in');

const READ_LIMIT_MS = 20_000;
const WRITE_LIMIT_MS = 62_000;
/** The Date header has whole seconds, so a smaller difference means nothing. */
const MIN_SKEW_MS = 3_000;

let skewMs = 0;

/** The time on the gateway's clock, which deadlines are set by. */
export const gatewayNow = (): number => Date.now() + skewMs;

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export class Problem extends Error {
  constructor(
    message: string,
    /** 0 when there was no answer. */
    readonly status: number,
    readonly code?: string,
  ) {
    super(message);
  }
}

/** The same request may succeed a little later. */
export const isTransient = ({ status }: Problem): boolean => status === 0 || status === 429 || status >= 500;

type Query = Record<string, string | number | boolean | null | undefined>;

/** A route with its query. Empty values are left out. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([name, value]) => ((value ?? '') === '' ? [] : [[name, String(value)]]));
  return pairs.length === 0 ? path : `${path}${path.includes('?') ? '&' : '?'}${new URLSearchParams(pairs)}`;
}

/** The API names a field by its path: `tags.0: must…` is "Tags, item 1: must…". */
const withFieldsInWords = (detail: string): string =>
  detail.replace(/(?<=^|; )[a-z][\w.]*(?=: )/g, (path) =>
    path
      .replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
      .replace(/\.(\d+)/g, (_, index: string) => `.item ${Number(index) + 1}`)
      .replaceAll('.', ', ')
      .replace(/^./, (letter) => letter.toUpperCase()),
  );

interface Sending {
  /** A file is sent as it is, and anything else as JSON. */
  body?: object;
  token?: string | null;
  signal?: AbortSignal;
  /** It is sent even if the tab closes. */
  keepalive?: boolean;
}

/** `path` is under /v1. */
export async function send(method: string, path: string, sending: Sending = {}): Promise<Response> {
  const { body, token = signIn.get(), signal, keepalive } = sending;
  const response = await fetch(`v1${path}`, {
    method,
    keepalive,
    headers: {
      'content-type': body instanceof Blob ? 'application/octet-stream' : 'application/json',
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: body instanceof Blob ? body : body && JSON.stringify(body),
    signal: signal ?? AbortSignal.timeout(method === 'GET' ? READ_LIMIT_MS : WRITE_LIMIT_MS),
  }).catch(() => {
    throw new Problem('The gateway does not answer. Check that Lodewright is running.', 0);
  });
  const skew = Date.parse(response.headers.get('date') ?? '') - Date.now();
  skewMs = Math.abs(skew) > MIN_SKEW_MS ? skew : 0;
  if (response.ok) return response;
  if (response.status === 401 && token && token === signIn.get()) signIn.set(null);
  const { detail, code } = (await response.json().catch(() => ({}))) as { detail?: string; code?: string };
  const words = detail && code === 'invalid_input' ? withFieldsInWords(detail) : detail;
  throw new Problem(words ?? `The gateway answered ${response.status}.`, response.status, code);
}

export async function rest<Answer>(method: string, path: string, sending?: Sending): Promise<Answer> {
  return (await (await send(method, path, sending)).json()) as Answer;
}

export const get = <Answer>(path: string): Promise<Answer> => rest('GET', path);
export const post = <Answer>(path: string, body?: object): Promise<Answer> => rest('POST', path, { body });
