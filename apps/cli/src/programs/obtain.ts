import { cachedCopies, fillCache, locate } from './cache.ts';
import { expand, pathFolders, probe } from './find.ts';
import type { Program, SearchContext, Unpacked, ProgramSpec } from './program.ts';

function explainAbsence(spec: ProgramSpec, problems: Set<string>): string {
  const { platform } = process;
  const install = spec.install[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  return [
    `${spec.title} is not installed, and could not be fetched.`,
    ...(spec.reason ? [spec.reason] : []),
    ...[...problems].map((problem) => `  - ${problem}`),
    `Install it with: ${install}`,
    `Or set ${spec.variable} to a server that is already running.`,
  ].join('\n');
}

/** Finds a program on PATH, in its usual folders or in the cache, else fetches it, else says how to install it. */
export async function obtain(spec: ProgramSpec, context: SearchContext): Promise<Program> {
  const { env, cacheDir, usualFolders, say, signal } = context;
  const problems = new Set<string>();
  const check = async ({ bin, libraries }: Unpacked): Promise<Program | null> => {
    const program = await probe(spec, bin, libraries, context);
    if (!program || spec.accepts(program.version)) return program;
    throw new Error(`${program.path} is version ${program.version.join('.')}`);
  };

  const folders = new Set([...pathFolders(env), ...(usualFolders ? spec.folders.flatMap(expand) : [])]);
  for (const place of [...[...folders].map((bin) => ({ bin, libraries: [] })), ...cachedCopies(cacheDir, spec.name)]) {
    const program = await check(place).catch((error: Error) => void problems.add(error.message));
    signal.throwIfAborted();
    if (program) return program;
  }

  for (const source of spec.sources.filter((candidate) => candidate.available(context))) {
    say(`Fetching ${spec.title} from ${source.name} into ${cacheDir} (once)...`);
    let program = null as Program | null;
    await fillCache(cacheDir, spec.name, async (folder) => {
      const unpacked = await source.fetch(folder, context);
      program = await check(locate(folder, unpacked));
      if (!program) throw new Error(`it has no ${spec.name}`);
      return unpacked;
    }).catch((error: Error) => {
      program = null;
      problems.add(`${source.name}: ${error.message}`);
    });
    signal.throwIfAborted();
    if (program) return program;
  }
  throw new Error(explainAbsence(spec, problems));
}
