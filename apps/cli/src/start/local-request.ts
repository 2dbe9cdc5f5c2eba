import { type OutgoingHttpHeaders, request } from 'node:http';
import { text } from 'node:stream/consumers';

/** Null if nothing answers. It has its own connection, which no proxy setting can divert. */
export function askLocal(
  url: string,
  headers: OutgoingHttpHeaders,
  method = 'GET',
): Promise<{ status?: number; body: string } | null> {
  return new Promise((resolve) => {
    request(url, { method, headers, agent: false, signal: AbortSignal.timeout(3_000) }, (response) => {
      text(response).then(
        (body) => resolve({ status: response.statusCode, body }),
        () => resolve(null),
      );
    })
      .on('error', () => resolve(null))
      .end();
  });
}

/** The body of a 200 answer, else null. */
export async function getIfOk(url: string, headers: OutgoingHttpHeaders = {}): Promise<string | null> {
  const answer = await askLocal(url, headers);
  return answer?.status === 200 ? answer.body : null;
}
