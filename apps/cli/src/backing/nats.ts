import { NATS_2_9_PINGS, NATS_PINGS, natsUsers } from '@lodewright/contracts';
import { createHmac } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../data-folder/private-file.ts';
import { newSecret } from '../data-folder/secret.ts';
import { acceptsConnections, LOOPBACK } from '../ports.ts';
import { obtain } from '../programs/obtain.ts';
import type { SearchContext } from '../programs/program.ts';
import { natsSpec } from '../programs/specs.ts';
import type { Backing } from './backing.ts';

/** For `backup` and `restore`. No service is told its password. */
const CLI_USER = {
  user: 'lodewright-cli',
  permissions: { publish: { allow: ['$JS.>', '$KV.>'] }, subscribe: { allow: ['_INBOX.>'] } },
};

export const hasOwnNats = (dataDir: string): boolean => existsSync(join(dataDir, 'nats', 'nats.conf'));

/** The variables that let the command line into the NATS that runs on this folder. */
export function ownNatsAccess(dataDir: string): NodeJS.ProcessEnv {
  const { listen, authorization } = JSON.parse(readFileSync(join(dataDir, 'nats', 'nats.conf'), 'utf8')) as {
    listen: string;
    authorization: { users: { user: string; password: string }[] };
  };
  const password = authorization.users.find(({ user }) => user === CLI_USER.user)?.password;
  return { NATS_URL: listen, NATS_USER: CLI_USER.user, NATS_PASSWORD: password };
}

/** The launcher's own NATS, with a user for each service and for each server's connector. */
export class OwnNats {
  private readonly secret = newSecret();
  private readonly folder: string;
  private port = 0;
  private pings = NATS_PINGS;

  constructor(
    dataDir: string,
    private serverIds: string[],
  ) {
    this.folder = join(dataDir, 'nats');
  }

  async prepare(port: number, context: SearchContext): Promise<Backing> {
    const program = await obtain(natsSpec(), context);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    this.port = port;
    if (program.version.slice(0, 2).join('.') === '2.9') this.pings = NATS_2_9_PINGS;
    this.write();
    const args = ['--config', join(this.folder, 'nats.conf')];
    return {
      url: `nats://${LOOPBACK}:${port}`,
      spec: {
        name: 'nats',
        // On SIGTERM, 2.9 exits with an error. After a full disk it may not stop at all.
        launch: () => ({ command: program.path, args, env: program.env, stopSignal: 'SIGINT', stopLimitSeconds: 4 }),
        isReady: () => acceptsConnections(port),
      },
    };
  }

  passwordOf(user: string): string {
    return createHmac('sha256', this.secret).update(user).digest('hex');
  }

  /** Has the running server take the users of another set of servers. */
  admit(serverIds: string[], pid: number | undefined): void {
    if (serverIds.join() === this.serverIds.join()) return;
    this.serverIds = serverIds;
    this.write();
    // Windows has no such signal, so there it is ended, and started again with the new file.
    if (pid) process.kill(pid, process.platform === 'win32' ? 'SIGKILL' : 'SIGHUP');
  }

  // The passwords are in a file because any user can read a command line.
  private write(): void {
    const users = [...natsUsers(this.serverIds), CLI_USER].map((user) => ({
      ...user,
      password: this.passwordOf(user.user),
    }));
    const settings = {
      listen: `${LOOPBACK}:${this.port}`,
      // By default the limit is a share of what the disk has free, and the event stream's 256 MB must fit into it.
      jetstream: { store_dir: this.folder, max_file_store: 2 ** 40 },
      ...this.pings,
      authorization: { users },
    };
    writePrivateFile(join(this.folder, 'nats.conf'), `${JSON.stringify(settings, null, 2)}\n`);
  }
}
