import { Failure } from '@lodewright/contracts';
import { log } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { Rcon, SLOW_COMMAND_MS } from '../../server/rcon/rcon.ts';
import { unexpectedReply } from '../../server/rcon/unexpected-reply.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import type { GuardOrders } from './save-guard.entry.ts';

const KEY = 'saving.paused';
const HEARTBEAT_MS = 5_000;
const RECOVERY_MS = 10_000;
const FLUSH_MS = 10 * 60_000;

interface Guard {
  dismiss(): void;
  /** It turns saving on, and ends. */
  release(): void;
}

async function startGuard(orders: GuardOrders): Promise<Guard> {
  // Detached, so that what kills our process group spares it. Windows cannot open a socket without SystemRoot.
  const env = process.env.SystemRoot ? { SystemRoot: process.env.SystemRoot } : {};
  const child = spawn(process.execPath, [join(import.meta.dirname, 'save-guard.js')], {
    env,
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  child.stdin.on('error', () => undefined);
  await once(child, 'spawn');
  child.unref();
  await new Promise((resolve) => child.stdin.write(`${JSON.stringify(orders)}\n`, resolve));
  const heartbeat = setInterval(() => child.stdin.write('\n'), HEARTBEAT_MS);
  return {
    dismiss: () => (clearInterval(heartbeat), void child.kill('SIGKILL')),
    release: () => (clearInterval(heartbeat), void child.stdin.end()),
  };
}

/**
 * Holds the world's files still. Saving comes on again in one of three ways: by this class, by a guard process if the
 * connector dies, or by the next connector, which finds a mark in NATS, if the whole machine did.
 */
@Injectable()
export class SavingPause implements OnModuleDestroy {
  isHeld = false;
  private mayBeLeftOff = true;
  private recovery: Promise<void> = Promise.resolve();
  private readonly timer = setInterval(() => void this.recover(), RECOVERY_MS);

  constructor(
    private readonly rcon: Rcon,
    private readonly store: KeyValueStore,
  ) {
    rcon.onConnect(() => void this.recover());
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** Runs `work` with all saved and saving off, one call at a time. What is worth knowing goes into `notes`. */
  async hold<Result>(notes: string[], work: () => Promise<Result>): Promise<Result> {
    const command = `${(await this.rcon.hasNamespaces()) ? 'minecraft:' : ''}save-on`;
    await this.recover();
    this.isHeld = true;
    let guard: Guard | undefined;
    let isOurs = false;
    try {
      guard = await startGuard({ address: await this.rcon.address(), command });
      await this.store.put(KEY, true);
      isOurs = true;
      const reply = await this.rcon.write('save-off', SLOW_COMMAND_MS);
      if (reply.includes('already turned off') && !this.mayBeLeftOff) {
        isOurs = false;
        guard.dismiss();
        await this.store.delete(KEY);
        notes.push('Something else had turned saving off, so it was left off. If that is not meant, run save-on.');
      } else if (!/now disabled|already turned off/.test(reply)) throw unexpectedReply('save-off');
      await this.flush();
      return await work();
    } finally {
      if (isOurs && !(await this.turnOn())) {
        guard?.release();
        notes.push('The server has not confirmed that saving is on again. Lodewright goes on trying.');
      } else guard?.dismiss();
      this.isHeld = false;
    }
  }

  private async flush(): Promise<void> {
    const reply = await this.rcon.write('save-all flush', FLUSH_MS);
    if (reply.includes('Unable to save'))
      throw new Failure('save_failed', 'The server could not save the world. Check that its disk is not full.');
    if (!reply.includes('Saved the game')) throw unexpectedReply('save-all flush');
  }

  private async turnOn(): Promise<boolean> {
    this.mayBeLeftOff = true;
    // Unlike most writes, it does no harm twice.
    const reply = await this.rcon.read('save-on', SLOW_COMMAND_MS).catch(() => '');
    if (!/now enabled|already turned on/.test(reply)) return false;
    await this.store.delete(KEY).then(
      () => (this.mayBeLeftOff = false),
      () => undefined,
    );
    return true;
  }

  private recover(): Promise<void> {
    const attempt = async (): Promise<void> => {
      if (this.isHeld || !this.mayBeLeftOff || this.rcon.link.status.state !== 'connected') return;
      if (!(await this.store.get(KEY))) this.mayBeLeftOff = false;
      else if (await this.turnOn()) log.warn('A snapshot was cut off. Saving is on again.');
    };
    return (this.recovery = this.recovery.then(attempt).catch(() => undefined));
  }
}
