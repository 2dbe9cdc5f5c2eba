import { get, type OutgoingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';

/** The body of a 200 answer, else null. It has its own connection, which no proxy setting can divert. */
export function getIfOk(url: string, headers: OutgoingHttpHeaders = {}): Promise<string | null> {
  return new Promise((resolve) => {
    get(url, { headers, agent: false, signal: AbortSignal.timeout(3_000) }, (response) => {
      text(response).then(
        (body) => resolve(response.statusCode === 200 ? body : null),
        () => resolve(null),
      );
    }).on('error', () => resolve(null));
  });
}
