import type { Settings } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';

type Allowed = Pick<Settings['gateway'], 'host' | 'allowed-hosts' | 'allowed-origins'>;

const parse = (address: string): URL | null => (URL.canParse(address) ? new URL(address) : null);
const hostnameOf = (host: string): string | undefined =>
  parse(host.includes('://') ? host : `http://${host}`)?.hostname;

/** The gateway's address as this caller knows it, if a secret can safely travel there. `checkOrigin` has passed its Host. */
export function publicOrigin({ headers: { host = '', ...headers } }: IncomingMessage): string | undefined {
  if (String(headers['x-forwarded-proto']).startsWith('https')) return parse(`https://${host}`)?.origin;
  return ['localhost', '127.0.0.1'].includes(hostnameOf(host) ?? '') ? parse(`http://${host}`)?.origin : undefined;
}

/**
 * Stops a web page from reaching a gateway on the visitor's own machine. DNS rebinding needs a name, so an IP
 * address as the Host is always safe.
 */
export function checkOrigin(host: string | undefined, origin: string | undefined, allowed: Allowed): void {
  const hostname = hostnameOf(host ?? '') ?? '';
  const hosts = allowed['allowed-hosts'];
  const isKnown =
    hostname === 'localhost' ||
    isIP(hostname.replace(/^\[|\]$/g, '')) !== 0 ||
    [allowed.host, ...hosts].some((known) => known === '*' || hostnameOf(known) === hostname);
  if (!isKnown) {
    throw new Failure(
      'refused',
      `The gateway does not answer to "${hostname}". Add that name to gateway.allowed-hosts.`,
    );
  }
  if (origin === undefined) return;
  const page = parse(origin);
  if (
    page &&
    (page.host === host?.toLowerCase() ||
      allowed['allowed-origins'].some((known) => parse(known)?.origin === page.origin))
  )
    return;
  throw new Failure('refused', 'Pages from that origin may not call the gateway. Add it to gateway.allowed-origins.');
}
