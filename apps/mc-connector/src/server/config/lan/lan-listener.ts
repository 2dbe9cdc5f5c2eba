import type { ServerSettings } from '@lodewright/config';
import { createSocket, type Socket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { EventEmitter } from 'node:events';
import { networkInterfaces } from 'node:os';
import { LOOPBACK } from '../game-address.ts';
import { announcedPort, LAN_GROUP, LAN_PORT } from './announcement.ts';
import { type Address, LanWorlds } from './lan-worlds.ts';

/** A laptop changes networks, and a port that was taken comes free. */
const RENEW_MS = 5_000;

/** Listens for the game's announcements of a world that is open to LAN. It sends nothing. */
export class LanListener extends EventEmitter<{ open: []; stranger: [address: string] }> {
  private readonly worlds = new LanWorlds();
  private readonly timer = setInterval(() => this.renew(), RENEW_MS).unref();
  private socket?: Socket;
  private fault?: string;
  private machines = { wanted: [] as string[], own: [] as string[] };

  constructor(private readonly settings: Pick<ServerSettings, 'host' | 'lan'>) {
    super();
    this.renew();
  }

  get world(): Address | undefined {
    return this.worlds.open(performance.now());
  }

  /** Why there is no `world`. It names no address, since viewers and models read it. */
  get absence(): string {
    if (this.fault)
      return `UDP port ${LAN_PORT}, where LAN worlds are announced, cannot be opened (${this.fault}). Use --join HOST:PORT.`;
    if (this.machines.wanted.length === 0)
      return 'The address of the machine with the LAN world is not known. Check host.';
    return this.worlds.stranger
      ? 'A world is open to LAN, but on another machine. To join it, use --join ADDRESS:lan. "lodewright doctor" shows the address.'
      : 'No world is open to LAN. In the game, press Esc and choose Open to LAN. If one is open, use --join HOST:PORT.';
  }

  close(): void {
    clearInterval(this.timer);
    this.socket?.close();
    this.socket = undefined;
  }

  private renew(): void {
    const { machines, settings } = this;
    machines.own = ownAddresses();
    lookup(settings.host ?? LOOPBACK, { family: 4, all: true }).then(
      (found) => (machines.wanted = found.map(({ address }) => address)),
      () => undefined,
    );
    if (this.socket) return this.joinGroup();
    // The game's own list of servers listens on this port too.
    const socket = (this.socket = createSocket({ type: 'udp4', reuseAddr: true }).unref());
    socket.on('message', (datagram, { address }) => this.hear(datagram, address));
    socket.on('error', ({ code }: NodeJS.ErrnoException) => {
      if (this.socket !== socket) return;
      [this.fault, this.socket] = [code, undefined];
      socket.close();
    });
    // Bound to the group, a socket gets nothing else. Windows does not allow that.
    const address = settings.lan.interface && (process.platform === 'win32' ? settings.lan.interface : LAN_GROUP);
    socket.bind({ port: LAN_PORT, address }, () => {
      this.fault = undefined;
      this.joinGroup();
    });
  }

  private joinGroup(): void {
    const only = this.settings.lan.interface;
    for (const address of only ? [only] : this.machines.own) {
      try {
        this.socket?.addMembership(LAN_GROUP, address);
      } catch {
        // It is a member there already, or that network has no multicast.
      }
    }
  }

  private hear(datagram: Buffer, host: string): void {
    const port = announcedPort(datagram);
    if (port === undefined || this.machines.wanted.length === 0) return;
    const { stranger } = this.worlds;
    if (this.worlds.hear({ host, port }, this.machines, performance.now()) === 'new') this.emit('open');
    else if (!stranger && this.worlds.stranger) this.emit('stranger', host);
  }
}

function ownAddresses(): string[] {
  return Object.values(networkInterfaces())
    .flat()
    .flatMap((each) => (each?.family === 'IPv4' ? each.address : []));
}
