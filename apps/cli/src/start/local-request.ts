import { get, type OutgoingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';

/** Null if nothing answers. It has its own connection, which no proxy setting can divert. */
export function getLocal(url: string, headers: OutgoingHttpHeaders): Promise<{ status?: number; body: string } | null> {
  return new Promise((resolve) => {
    get(url, { headers, agent: false, signal: AbortSignal.timeout(3_000) }, (response) => {
      text(response).then(
        (body) => resolve({ status: response.statusCode, body }),
        () => resolve(null),
      );
    }).on('error', () => resolve(null));
  });
}

/** The body of a 200 answer, else null. */
export async function getIfOk(url: string, headers: OutgoingHttpHeaders = {}): Promise<string | null> {
  const answer = await getLocal(url, headers);
  return answer?.status === 200 ? answer.body : null;
}
