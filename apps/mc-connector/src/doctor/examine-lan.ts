import { fault, type Finding, ok, type ServerSettings } from '@lodewright/config';
import { once } from 'node:events';
import { LanListener } from '../server/config/lan/lan-listener.ts';
import { type Address, SILENCE_MS } from '../server/config/lan/lan-worlds.ts';

export async function examineLan(settings: ServerSettings): Promise<{ finding: Finding; world?: Address }> {
  const listener = new LanListener(settings);
  let stranger: string | undefined;
  listener.on('stranger', (address) => (stranger = address));
  // A timer of our own, since neither the listener nor `AbortSignal.timeout` keeps a process alive.
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), SILENCE_MS);
  await once(listener, 'open', timeUp).catch(() => undefined);
  clearTimeout(timer);
  const { world, absence } = listener;
  listener.close();
  if (world) return { world, finding: ok('lan', `A world is open on port ${world.port}.`) };
  if (!stranger) return { finding: fault('lan', absence) };
  const message = 'A world is open to LAN, but on another machine. If you trust whoever plays there, start with:';
  return { finding: fault('lan', message, `--join ${stranger}:lan`) };
}
