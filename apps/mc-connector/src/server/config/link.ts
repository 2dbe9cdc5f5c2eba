import type { serverStatusSchema } from '@lodewright/contracts';
import { log } from '@lodewright/service';
import { Gauge } from 'prom-client';
import type { z } from 'zod';

type LinkStatus = z.infer<typeof serverStatusSchema>['rcon'];

const linkUp = new Gauge({
  name: 'lodewright_connector_link_up',
  help: 'Whether RCON, the log and the bot are connected',
  labelNames: ['link'],
});

/** The state of one of the three ways to the server. Each change is logged once. */
export class Link {
  status: LinkStatus = { state: 'connecting', message: null };
  private readonly name: string;

  /** `username` is that of a further bot, which has a label of its own. */
  constructor(kind: 'rcon' | 'log' | 'bot', username?: string) {
    this.name = username === undefined ? kind : `${kind}:${username}`;
    linkUp.set({ link: this.name }, 0);
  }

  /** For one that is not wanted, so that no alert goes on about it. */
  retire(message: string | null = null): void {
    this.status = { state: 'off', message };
    linkUp.remove({ link: this.name });
  }

  set(state: LinkStatus['state'], message: string | null = null): void {
    if (state === this.status.state && message === this.status.message) return;
    this.status = { state, message };
    linkUp.set({ link: this.name }, state === 'connected' ? 1 : 0);
    log[state === 'connecting' ? 'warn' : 'info']({ link: this.name, state }, message ?? `Connected: ${this.name}`);
  }
}
