// Installs and builds what is missing. It runs before anything is installed, so it uses Node's own modules alone.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const root = resolve(import.meta.dirname, '../..');

const NOT_SOURCE = /^(node_modules|generated)$|\.test\.ts$/;

/** Runs a command to its end, and exits with its status if it fails. */
export function run(command, args, { cwd = root, env = {}, shell = false } = {}) {
  const result = spawnSync(command, args, { cwd, shell, stdio: 'inherit', env: { ...process.env, ...env } });
  if (result.error) console.error(`Could not run ${command}: ${result.error.message}`);
  if (result.status !== 0) process.exit(result.status ?? 1);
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

function whenChanged(stampFile, fingerprint, work) {
  const stamp = createHash('sha256').update(fingerprint).digest('hex');
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;
  work();
  writeFileSync(stampFile, stamp);
}

function describeFiles(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => !NOT_SOURCE.test(entry.name))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return describeFiles(path);
      const { size, mtimeMs } = statSync(path);
      return `${path} ${size} ${mtimeMs}`;
    });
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
function isInstalled({ packages }) {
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
  const lockfile = readFileSync(join(root, 'package-lock.json'), 'utf8');
  if (!isInstalled(JSON.parse(lockfile))) {
    refuseGlobalBuild();
    console.log('Installing packages (over 1 GB, once)...');
    // No package needs its install script, and Prisma's would download an engine that is never used.
    runNpm('ci', '--include=dev', '--ignore-scripts', '--loglevel=error');
  }
  // Nx takes seconds to find that nothing changed, so an unchanged tree never reaches it.
  const sources = ['apps', 'libs', 'tools'].flatMap((folder) => describeFiles(join(root, folder)));
  whenChanged(join(root, 'dist/.built'), [lockfile, ...sources].join('\n'), () => {
    console.log('Building...');
    runProgram('nx', ['run-many', '--targets=build', '--outputStyle=static'], { env: { NX_NO_CLOUD: 'true' } });
  });
}
