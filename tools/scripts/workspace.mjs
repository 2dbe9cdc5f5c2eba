// Installs and builds what is missing. It runs before anything is installed, so it uses Node's own modules alone.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../..');

/** Runs a command to its end, and exits with its status if it fails. A `quiet` one's output is shown only then. */
export function run(command, args, { cwd = root, env = {}, shell = false, quiet = false } = {}) {
  const stdio = ['inherit', quiet ? 'pipe' : 'inherit', 'inherit'];
  const result = spawnSync(command, args, { cwd, shell, stdio, maxBuffer: Infinity, env: { ...process.env, ...env } });
  if (result.error) console.error(`Could not run ${command}: ${result.error.message}`);
  if (result.status === 0) return;
  if (result.stdout) console.error(String(result.stdout));
  process.exit(result.status ?? 1);
}

/** Runs the program of an installed package that has the package's own name. */
export function runProgram(name, args, options) {
  const folder = join(root, 'node_modules', name);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  run(process.execPath, [join(folder, bin[name] ?? bin), ...args], options);
}

export function runNpm(...args) {
  // npm is a .cmd file on Windows, which only a shell can start.
  run('npm', args, { shell: process.platform === 'win32' });
}

function requireNode() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 20 || (major === 20 && minor >= 19)) return;
  console.error(`Lodewright needs Node 20.19 or newer, and this is ${process.version}. Get it at https://nodejs.org.`);
  process.exit(1);
}

/** npm hands `--global` on to the install inside its own clone, which then overwrites the package's folder. */
function refuseGlobalBuild() {
  if (process.env.npm_config_global !== 'true') return;
  console.error(
    'npm cannot build Lodewright during a --global install. Run "npm pack" on the same address, then "npm install --global" on the file that it writes.',
  );
  process.exit(1);
}

/** npm writes its hidden lockfile last, so an install that was cut short has none. */
function isInstalled() {
  const { packages } = JSON.parse(readFileSync(join(root, 'package-lock.json'), 'utf8'));
  const isThere = ([folder, { optional, link, version }]) => {
    const manifest = join(root, folder, 'package.json');
    return (
      optional || (existsSync(manifest) && (link || JSON.parse(readFileSync(manifest, 'utf8')).version === version))
    );
  };
  return existsSync(join(root, 'node_modules/.package-lock.json')) && Object.entries(packages).every(isThere);
}

export function installAndBuild() {
  requireNode();
  if (!isInstalled()) {
    refuseGlobalBuild();
    console.log('Installing packages (over 1 GB, once)...');
    // No package needs its install script, and Prisma's would download an engine that is never used.
    runNpm('ci', '--include=dev', '--ignore-scripts', '--loglevel=error');
  }
  console.error('Building what has changed...');
  const args = ['run-many', '--targets=build', '--outputStyle=static-failures-only'];
  // A process for each of Nx's plugins would add a second to every start.
  runProgram('nx', args, { env: { NX_NO_CLOUD: 'true', NX_ISOLATE_PLUGINS: 'false' }, quiet: true });
}
