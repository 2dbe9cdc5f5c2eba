import type { ConnectionOptions } from '@nats-io/transport-node';
import { StartError } from '../failures.ts';

/** Connection options from `NATS_URL`: one address or several, with a user and password or a token in the first. */
export function natsOptions(natsUrl: string | undefined, name: string): ConnectionOptions {
  const example = 'such as nats://user:password@127.0.0.1:4222';
  if (!natsUrl) throw new StartError(`NATS_URL is not set. Set it to a NATS server with JetStream, ${example}.`);
  const addresses = natsUrl.split(',').map((part) => (part.includes('://') ? part.trim() : `nats://${part.trim()}`));
  if (!addresses.every((address) => URL.canParse(address))) {
    throw new StartError(`NATS_URL is not an address ${example}. Percent-encode special characters in the password.`);
  }
  const urls = addresses.map((address) => new URL(address));
  const [user, pass] = [urls[0]?.username, urls[0]?.password].map((part) => decodeURIComponent(part ?? ''));
  return {
    name,
    servers: urls.map((url) => url.host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(urls[0]?.protocol === 'tls:' ? { tls: {} } : {}),
    maxReconnectAttempts: -1,
    reconnectTimeWait: 250,
    pingInterval: 5_000,
    timeout: 5_000,
    // Otherwise every request records a stack trace, which costs more than the request.
    noAsyncTraces: true,
  };
}
