import {
  type BodyApi,
  type BotReport,
  Channel,
  type ConnectorApi,
  type JoinOrder,
  type Packet,
} from '@lodewright/body';
import { Failure } from '@lodewright/contracts';
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';

const JOIN_LIMIT_MS = 45_000;
const SIGN_IN_LIMIT_MS = 15 * 60_000;
/** A process that answers none of so many questions in a row is hung, and is ended so that the bot joins anew. */
const PING = { everyMs: 5_000, misses: 6 };
// A small young generation keeps an idle bot's memory down; the cap ends a leak before it hurts the host.
const NODE_FLAGS = ['--max-semi-space-size=2', '--max-old-space-size=1024'];

/** One stay of the bot on the server. */
export class BotProcess {
  /** Resolves with the raw reason once the process has gone. */
  readonly ended: Promise<string>;
  readonly body: Channel<BodyApi>;
  private readonly child: ChildProcess;

  constructor(order: JoinOrder, host: Partial<ConnectorApi>, listener: (report: BotReport) => void) {
    // It parses what strangers send, so it gets none of our secrets. Windows cannot open a socket without SystemRoot.
    const env = process.env.SystemRoot ? { SystemRoot: process.env.SystemRoot } : {};
    this.child = fork(join(import.meta.dirname, 'bot.js'), {
      env,
      execArgv: NODE_FLAGS,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });

    this.body = new Channel((packet) => this.child.connected && this.child.send(packet), host);

    let reason: string | undefined;
    const giveUp = (): void => {
      reason ??= 'timed out';
      this.stop();
    };
    let deadline = setTimeout(giveUp, JOIN_LIMIT_MS);
    let missed = 0;
    let pings: NodeJS.Timeout | undefined;
    const ping = (): void => {
      if (missed++ === PING.misses) giveUp();
      else this.body.ask('pose', undefined).catch(() => undefined);
    };
    this.child.on('message', (message) => {
      missed = 0;
      const report = message as BotReport | Packet;
      if (report.type === 'rpc') return this.body.receive(report);
      if (report.type === 'left') reason ??= report.reason;
      if (report.type === 'joined' || report.type === 'sign-in') clearTimeout(deadline);
      if (report.type === 'joined') pings ??= setInterval(ping, PING.everyMs);
      if (report.type === 'sign-in') deadline = setTimeout(giveUp, SIGN_IN_LIMIT_MS);
      listener(report);
    });
    this.ended = new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(deadline);
        clearInterval(pings);
        this.body.close(new Failure('bot_left', 'The bot lost its connection. It will join again; then start anew.'));
        resolve(reason ?? 'process ended');
      };
      this.child.once('close', end);
      this.child.on('error', () => (this.child.pid === undefined ? end() : this.stop()));
    });
    this.child.send(order);
  }

  stop(): void {
    this.child.kill('SIGKILL');
  }
}
