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

  constructor(private readonly name: 'rcon' | 'log' | 'bot') {
    linkUp.set({ link: name }, 0);
  }

  set(state: LinkStatus['state'], message: string | null = null): void {
    if (state === this.status.state && message === this.status.message) return;
    this.status = { state, message };
    linkUp.set({ link: this.name }, state === 'connected' ? 1 : 0);
    log[state === 'connecting' ? 'warn' : 'info']({ link: this.name, state }, message ?? `Connected: ${this.name}`);
  }
}
