import { cachedCopies, fillCache, locate } from './cache.ts';
import { expand, pathFolders, probe } from './find.ts';
import type { Program, Surroundings, Unpacked, Wanted } from './program.ts';

function explainAbsence(wanted: Wanted, problems: Set<string>): string {
  const { platform } = process;
  const install = wanted.install[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  return [
    `${wanted.title} is not installed, and could not be fetched.`,
    ...(wanted.reason ? [wanted.reason] : []),
    ...[...problems].map((problem) => `  - ${problem}`),
    `Install it with: ${install}`,
    `Or set ${wanted.variable} to a server that is already running.`,
  ].join('\n');
}

/** Finds a program on PATH, in its usual folders or in the cache, else fetches it, else says how to install it. */
export async function obtain(wanted: Wanted, surroundings: Surroundings): Promise<Program> {
  const { env, cacheDir, usualFolders, say, signal } = surroundings;
  const problems = new Set<string>();
  const check = async ({ bin, libraries }: Unpacked): Promise<Program | null> => {
    const program = await probe(wanted, bin, libraries, surroundings);
    if (!program || wanted.accepts(program.version)) return program;
    throw new Error(`${program.path} is version ${program.version.join('.')}`);
  };

  const folders = new Set([...pathFolders(env), ...(usualFolders ? wanted.folders.flatMap(expand) : [])]);
  for (const place of [
    ...[...folders].map((bin) => ({ bin, libraries: [] })),
    ...cachedCopies(cacheDir, wanted.name),
  ]) {
    const program = await check(place).catch((error: Error) => void problems.add(error.message));
    signal.throwIfAborted();
    if (program) return program;
  }

  for (const source of wanted.sources.filter((candidate) => candidate.available(surroundings))) {
    say(`Fetching ${wanted.title} from ${source.name} into ${cacheDir} (once)...`);
    let program = null as Program | null;
    await fillCache(cacheDir, wanted.name, async (folder) => {
      const unpacked = await source.fetch(folder, surroundings);
      program = await check(locate(folder, unpacked));
      if (!program) throw new Error(`it has no ${wanted.name}`);
      return unpacked;
    }).catch((error: Error) => {
      program = null;
      problems.add(`${source.name}: ${error.message}`);
    });
    signal.throwIfAborted();
    if (program) return program;
  }
  throw new Error(explainAbsence(wanted, problems));
}
