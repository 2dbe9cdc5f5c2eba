import { causeOf } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import pRetry from 'p-retry';
import { currentRequestId, log } from './log.ts';

// Node's, Postgres's and Prisma's codes for a database that is down or going down, and pg's two errors with no code.
const DATABASE_DOWN = /^(ECONNREFUSED|ECONNRESET|57P0[123]|P100[128]|P1017|P2024)$/;
const DATABASE_DOWN_TEXT =
  /Connection terminated|timeout exceeded when trying to connect|Query read timeout|57P0[123]|Can't reach database/;

/** Any error as one that is safe to send. An unexpected one is logged here, and its message goes no further. */
export function toFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  log.error({ err: error }, 'Unexpected error');
  const { code = '', message = '' } = (error ?? {}) as { code?: string; message?: string };
  if (DATABASE_DOWN.test(code) || DATABASE_DOWN_TEXT.test(message)) {
    return new Failure('unavailable', 'Postgres cannot be reached. Check that it is running, then try again.');
  }
  if (/No space left on device/i.test(message))
    return new Failure('unavailable', 'The disk is full, so nothing can be stored. Free some space, then try again.');
  return new Failure('internal', `Something went wrong in Lodewright. Its log has more under ${currentRequestId()}.`);
}

/** Lets work go on that nobody waits for, and logs it if it fails. */
export function inBackground(what: string, work: Promise<unknown>): void {
  work.catch((error: unknown) => {
    if (error instanceof Failure) log.warn({ code: error.code }, `Could not ${what}: ${error.message}`);
    else log.error({ err: error }, `Could not ${what}`);
  });
}

/** Tries until it works, so that services can start in any order. Each new cause is logged once, after `quietMs`. */
export async function retryForever<Result>(what: string, attempt: () => Promise<Result>, quietMs = 0): Promise<Result> {
  const quietUntil = Date.now() + quietMs;
  let lastCause = '';
  for (let waitMs = 50; ; waitMs = Math.min(waitMs * 2, Date.now() < quietUntil ? 100 : 2_000)) {
    try {
      return await attempt();
    } catch (error) {
      const cause = causeOf(error);
      if (cause !== lastCause && Date.now() >= quietUntil)
        log.warn(`Cannot ${what} (${(lastCause = cause)}). Still trying.`);
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }
}

/** Rides out a restart of Postgres, NATS or another service. `unavailable` means that the work was not done. */
export function retryUnavailable<Result>(work: () => Promise<Result>): Promise<Result> {
  const attempt = async (): Promise<Result> => work();
  return pRetry(() => attempt().catch((error) => Promise.reject(toFailure(error))), {
    retries: Infinity,
    minTimeout: 500,
    factor: 1,
    maxRetryTime: 8_000,
    shouldRetry: ({ error }) => (error as Failure).code === 'unavailable',
  });
}

/** A mistake in how the service was set up, which no restart will mend. */
export class StartError extends Error {
  override name = 'StartError';
}
