import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { networkEnvironment, pickVariables } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import { findOnPath } from './find.ts';
import type { Source } from './program.ts';

const CONDA_SETTINGS = /^(CONDARC|MAMBARC|(CONDA|MAMBA)_(SSL_VERIFY|CHANNEL_ALIAS)|(CURL|REQUESTS)_CA_BUNDLE)$/;

/** `spec` is a package's name, with a version if one is needed: `postgresql=15`. */
export function condaForgePackage(spec: string): Source {
  return {
    name: 'conda-forge',
    available: ({ env }) => findOnPath('micromamba', env) !== undefined,
    async fetch(folder, { env: given, signal }) {
      const downloads = join(folder, 'downloads');
      const env = {
        ...networkEnvironment(given),
        ...pickVariables(given, (name) => CONDA_SETTINGS.test(name)),
        MAMBA_ROOT_PREFIX: downloads,
        CONDA_PKGS_DIRS: join(downloads, 'pkgs'),
      };
      const args = ['create', '--yes', '--quiet', '--prefix', join(folder, 'prefix')];
      args.push('--override-channels', '--channel', 'conda-forge', spec);
      await runToEnd({ command: findOnPath('micromamba', given) ?? 'micromamba', args, env }, signal);
      rmSync(downloads, { recursive: true, force: true });
      return { bin: process.platform === 'win32' ? 'prefix/Library/bin' : 'prefix/bin', libraries: [] };
    },
  };
}
