import { LOOPBACK } from '../game-address.ts';

/** Two announcements may be lost before a world counts as closed. */
export const SILENCE_MS = 5_000;

export interface Address {
  host: string;
  port: number;
}

const isLoopback = (address: string): boolean => address.startsWith('127.');

/**
 * Picks the world to join. Anybody on a network can announce one, and whoever runs it would command the bot and spend
 * the model's tokens. So only one machine is believed.
 */
export class LanWorlds {
  /** The last machine that announced a world and was not believed. */
  stranger?: string;
  private followed?: Address & { heardAt: number };

  /** `wanted` are the addresses of the machine that is believed, and `own` those of this one. */
  hear(from: Address, { wanted, own }: { wanted: string[]; own: string[] }, now: number): 'new' | 'same' | 'ignored' {
    const isOwn = (address: string): boolean => isLoopback(address) || own.includes(address);
    if (!(isOwn(from.host) ? wanted.some(isOwn) : wanted.includes(from.host))) {
      this.stranger = from.host;
      return 'ignored';
    }
    // The game listens on every address. Over loopback, a forged sender cannot lead the bot off this machine.
    const host = isOwn(from.host) ? LOOPBACK : from.host;
    const open = this.open(now);
    // A second world does not draw the bot away from one that is still open.
    if (open && (open.host !== host || open.port !== from.port)) return 'ignored';
    this.followed = { host, port: from.port, heardAt: now };
    return open ? 'same' : 'new';
  }

  open(now: number): Address | undefined {
    const { followed } = this;
    return followed && now - followed.heardAt < SILENCE_MS ? { host: followed.host, port: followed.port } : undefined;
  }
}
