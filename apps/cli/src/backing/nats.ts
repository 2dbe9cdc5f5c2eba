import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { writePrivateFile } from '../data-folder/private-file.ts';
import { newSecret } from '../data-folder/secret.ts';
import { obtain } from '../programs/obtain.ts';
import type { Surroundings } from '../programs/program.ts';
import { wantedNats } from '../programs/wanted.ts';
import { acceptsConnections, LOOPBACK } from '../start/ports.ts';
import type { Backing } from './backing.ts';

export async function prepareNats(dataDir: string, port: number, surroundings: Surroundings): Promise<Backing> {
  const program = await obtain(wantedNats(), surroundings);
  const folder = join(dataDir, 'nats');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const password = newSecret();
  // The password is in a file because any user can read a command line.
  const settings = [`listen: "${LOOPBACK}:${port}"`, `authorization { user: "lodewright", password: "${password}" }`];
  writePrivateFile(join(folder, 'nats.conf'), `${settings.join('\n')}\n`);
  const args = ['--config', join(folder, 'nats.conf'), '--jetstream', '--store_dir', folder];
  return {
    url: `nats://lodewright:${password}@${LOOPBACK}:${port}`,
    spec: {
      name: 'nats',
      // On SIGTERM, 2.9 exits with an error.
      launch: () => ({ command: program.path, args, env: program.env, stopSignal: 'SIGINT' }),
      isReady: () => acceptsConnections(port),
    },
  };
}
