import { inboxOf } from '@lodewright/contracts';
import type { ConnectionOptions } from '@nats-io/transport-node';
import type { Identity } from '../identity.ts';
import { natsAddress } from './nats-address.ts';

export function natsOptions(env: NodeJS.ProcessEnv, { service, serverId }: Identity): ConnectionOptions {
  return {
    name: service,
    inboxPrefix: inboxOf(service, serverId),
    ...natsAddress(env),
    // A new server's user may not be in NATS's settings yet.
    ignoreAuthErrorAbort: true,
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    pingInterval: 5_000,
    timeout: 5_000,
    // Otherwise every request records a stack trace, which costs more than the request.
    noAsyncTraces: true,
  };
}
