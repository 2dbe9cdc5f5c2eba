// Loaded into a service in place of a cluster's DNS. It knows only the names that it is given.
import dns from 'node:dns';
import { isIP } from 'node:net';

const { lookup } = dns;
const hosts = JSON.parse(process.env.LOOPBACK_HOSTS ?? '{}');

dns.lookup = (name, ...rest) => {
  const address = isIP(name) ? name : hosts[name];
  if (address) return lookup(address, ...rest);
  process.nextTick(rest.at(-1), Object.assign(new Error(`There is no host ${name}`), { code: 'ENOTFOUND' }));
};
