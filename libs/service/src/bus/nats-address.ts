import type { ConnectionOptions } from '@nats-io/transport-node';
import { StartError } from '../failures.ts';

/**
 * Connection options from `NATS_URL`: one address or several, with a user and password or a token in the first.
 * `NATS_USER` and `NATS_PASSWORD` win over those, and need no percent-encoding.
 */
export function natsAddress(env: NodeJS.ProcessEnv): ConnectionOptions {
  const { NATS_URL: natsUrl, NATS_CA_FILE: caFile, NATS_CERT_FILE: certFile, NATS_KEY_FILE: keyFile } = env;
  const example = 'such as nats://user:password@127.0.0.1:4222';
  if (!natsUrl) throw new StartError(`NATS_URL is not set. Set it to a NATS server with JetStream, ${example}.`);
  const addresses = natsUrl.split(',').map((part) => (part.includes('://') ? part.trim() : `nats://${part.trim()}`));
  if (!addresses.every((address) => URL.canParse(address))) {
    throw new StartError(`NATS_URL is not an address ${example}. Percent-encode special characters in the password.`);
  }
  const urls = addresses.map((address) => new URL(address));
  const user = env.NATS_USER || decodeURIComponent(urls[0]?.username ?? '');
  const pass = env.NATS_PASSWORD || decodeURIComponent(urls[0]?.password ?? '');
  return {
    servers: urls.map((url) => url.host),
    ...(pass ? { user, pass } : user ? { token: user } : {}),
    ...(urls[0]?.protocol === 'tls:' || caFile ? { tls: { caFile, certFile, keyFile } } : {}),
  };
}
