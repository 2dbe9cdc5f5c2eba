// Turns the server's saving on again if the connector dies or freezes while it has paused it. Its standard input
// has its orders in the first line, and then a line every few seconds. The connector kills it once it is not needed.
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { type RconAddress, RconConnection } from '../../server/rcon/rcon-connection.ts';

const MAX_SILENCE_MS = 60_000;
/** The server may be in the middle of a long save. */
const REPLY_MS = 120_000;
const ATTEMPTS = 12;
const RETRY_MS = 5_000;

export interface GuardOrders {
  address: RconAddress;
  command: string;
}

const lines = createInterface({ input: process.stdin });
const silence = setTimeout(() => lines.close(), MAX_SILENCE_MS);
// A service manager signals every process of the service, this one included.
for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => undefined);

let orders: GuardOrders | undefined;
for await (const line of lines) {
  orders ??= JSON.parse(line) as GuardOrders;
  silence.refresh();
}

for (let attempt = 0; orders && attempt < ATTEMPTS; attempt++) {
  const connection = new RconConnection(orders.address);
  try {
    await connection.logIn(RETRY_MS);
    await connection.send(orders.command, REPLY_MS);
    break;
  } catch (error) {
    // A server that has stopped starts with saving on.
    if ((error as { code?: string }).code === 'server_down') break;
    await sleep(RETRY_MS);
  } finally {
    connection.close();
  }
}
process.exit(0);
