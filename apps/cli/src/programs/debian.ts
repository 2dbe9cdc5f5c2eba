import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { networkEnvironment, pickVariables } from '../supervisor/base-environment.ts';
import { runToEnd } from '../supervisor/run-to-end.ts';
import { executableIn, expand, findOnPath } from './find.ts';
import type { Source } from './program.ts';

/** Postgres depends on these for its JIT compiler and Debian's scripts. Neither is used, and they are most of its size. */
const UNUSED_LIBRARIES = /llvm|libz3|perl/;

/** apt with its lists and cache in a folder of ours, and without the system's hooks, so that it needs no root. */
function aptSettings(work: string): string {
  return `Dir::State::Lists "${work}/lists";
Dir::Cache "${work}/cache";
Debug::NoLocking "true";
Acquire::Languages "none";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`;
}

/** Unpacks a package, with the libraries that this machine lacks. apt checks signatures, and nothing is installed. */
export function debianPackage(name: string, executable: string): Source {
  return {
    name: "the system's packages",
    available: ({ env }) => ['apt-get', 'apt-cache', 'dpkg-deb'].every((tool) => findOnPath(tool, env)),
    async fetch(folder, { env: given, signal }) {
      const work = join(folder, 'apt');
      for (const part of ['lists/partial', 'cache/archives/partial']) mkdirSync(join(work, part), { recursive: true });
      writeFileSync(join(work, 'apt.conf'), aptSettings(work));
      const env = { ...networkEnvironment(given), ...pickVariables(given, (key) => key === 'APT_CONFIG'), LC_ALL: 'C' };
      const run = (command: string, ...args: string[]): Promise<string> =>
        runToEnd({ command, args, env, cwd: work }, signal);
      const apt = (tool: string, ...args: string[]): Promise<string> => run(tool, '-c', 'apt.conf', '-q', ...args);

      // One unreachable repository fails the update, though the package may be in another.
      const updateFailure = await apt('apt-get', 'update').then(
        () => null,
        (error: Error) => error,
      );
      const dependencies = await apt('apt-cache', 'depends', name).catch((error: Error) => {
        throw updateFailure ?? error;
      });
      // "postgresql" is an empty package that depends on the release's own, such as "postgresql-15".
      const main = new RegExp(`Depends: (${name}-\\d+)$`, 'm').exec(dependencies)?.[1] ?? name;
      const plan = await apt('apt-get', 'install', '--simulate', '--no-install-recommends', main);
      const missing = (plan.match(/(?<=^Inst )lib\S+(?= \()/gm) ?? []).filter((lib) => !UNUSED_LIBRARIES.test(lib));
      await apt('apt-get', 'download', main, ...missing);
      for (const file of readdirSync(work).filter((entry) => entry.endsWith('.deb'))) {
        await run('dpkg-deb', '-x', file, folder);
      }
      rmSync(work, { recursive: true });

      const inside = (...patterns: string[]): string[] => patterns.flatMap((pattern) => expand(join(folder, pattern)));
      const bins = inside('usr/lib/postgresql/*/bin', 'usr/sbin', 'usr/bin');
      const bin = bins.find((candidate) => expand(`${executableIn(candidate, executable)}*`).length > 0) ?? folder;
      const libraries = inside('usr/lib/*', 'lib/*').map((path) => relative(folder, path));
      return { bin: relative(folder, bin), libraries: libraries.filter((path) => path.includes('-linux-')) };
    },
  };
}
