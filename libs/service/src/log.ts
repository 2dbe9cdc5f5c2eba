import type { LoggerService } from '@nestjs/common';
import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import pino from 'pino';

const requestIds = new AsyncLocalStorage<string>();

/** Everything that `work` logs or sends over NATS carries this id, in this service and the next. */
export function withRequestId<Result>(id: string, work: () => Result): Result {
  return requestIds.run(id, work);
}

export function currentRequestId(): string {
  return requestIds.getStore() ?? randomUUID();
}

// A write for every line would be a fifth of a tool call's cost. Lines wait up to 100 ms, and are flushed at exit.
// pino's own buffer will not do: at exit it retries for ever if nobody reads stdout any more.
let unwritten = '';

function flush(): void {
  if (unwritten !== '' && process.stdout.writable) process.stdout.write(unwritten);
  unwritten = '';
}

const destination = {
  write(line: string): void {
    if (unwritten === '') setTimeout(flush, 100).unref();
    unwritten += line;
  },
};
process.on('exit', flush);
process.stdout.on('error', () => undefined);

/** JSON lines on stdout: `log.info({ tool }, 'Tool called')`, and errors under the key `err`. */
export const log = pino(
  {
    base: {},
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (level) => ({ level }) },
    mixin: () => ({ requestId: requestIds.getStore() }),
  },
  destination,
);

export const nestLogger: LoggerService = {
  log: (message: unknown) => log.debug(String(message)),
  warn: (message: unknown) => log.warn(String(message)),
  error: (message: unknown) => log.error(message instanceof Error ? { err: message } : {}, String(message)),
};
