import { Failure, type FailureData } from '@lodewright/contracts';
import type { TraceHeaders } from '../traces.ts';

/** NATS's default cap of 1 MiB, less room for Nest's own fields. */
const MAX_MESSAGE_BYTES = 1_040_000;

export interface Envelope {
  requestId: string;
  trace?: TraceHeaders;
  /** The id by which its caller may give it up, and how long the caller waits at most. */
  abandonable?: { id: string; timeoutMs: number };
  body: unknown;
}

export type Reply = { value: unknown; failure?: undefined } | { failure: FailureData };

/**
 * Sent each second in place of a reply that is not ready. NATS does not tell a caller that the replica it reached has
 * died, so without this a slow tool's caller would wait out its whole time limit.
 */
export const STILL_WORKING = 'working';

/** Where a message came from, as a handler's second argument. It is read from the subject, which NATS can police. */
export interface Origin {
  serverId: string;
  /** Aborted once its caller has given it up. A write has one only if its caller gave it an id. */
  signal?: AbortSignal;
}

export function originOf(subject: string): Origin {
  return { serverId: subject.split('.')[1] ?? '' };
}

export function checkSize(message: unknown, what: string): void {
  const json = JSON.stringify(message) ?? '';
  if (json.length * 3 > MAX_MESSAGE_BYTES && Buffer.byteLength(json) > MAX_MESSAGE_BYTES) {
    throw new Failure('too_large', `${what} is over the limit of 1 MB. Ask for less at a time.`);
  }
}
