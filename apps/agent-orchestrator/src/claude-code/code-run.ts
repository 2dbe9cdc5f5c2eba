import { isWithin } from '@lodewright/config';
import { Failure } from '@lodewright/contracts';
import { log } from '@lodewright/service';
import { join, resolve } from 'node:path';
import type { Author, Changes } from '../files/changes.ts';
import { readBytes } from '../files/disk.ts';
import { CLOSED_NAMES, type Fence } from '../files/fence.ts';
import type { ClaudeEvent } from './events.ts';
import type { Assignment } from './session.ts';
import { takeSnapshot } from './snapshot.ts';

const SYSTEM_PROMPT = `You edit the files of a Minecraft Java server's plugins or mods, in the working directory only.
Do what was asked and no more. Nobody can answer a question, so choose a sensible reading. Read a file before you edit it.
Your last message goes to the game's chat: say what you changed, in one or two short sentences with no Markdown.`;

/** A rule's path is a gitignore pattern, in which `//` starts at the root. On Windows `C:\` is `/c/`. */
function patternOf(path: string): string {
  const posix =
    process.platform === 'win32'
      ? path.replaceAll('\\', '/').replace(/^(\w):/, (_all, drive: string) => `/${drive.toLowerCase()}`)
      : path;
  return `/${posix.replace(/[\\*?[\]()]/g, '?')}`;
}

export interface CodeRun {
  assignment: Assignment;
  watch(event: ClaudeEvent): void;
  /** Records what the run changed, however it ended. */
  record(changes: Changes, author: Author): Promise<void>;
}

export async function prepareCodeRun(
  { directory, prompt }: { directory: string | null; prompt: string },
  fence: Fence,
  scratch: string,
  signal: AbortSignal,
): Promise<CodeRun> {
  const cwd = fence.admit(fence.directory(directory).path);
  const snapshot = await takeSnapshot(cwd, fence, join(scratch, 'before'), signal);
  const closed = [...CLOSED_NAMES.map((name) => `**/${name}`), ...snapshot.closed.map(patternOf)];
  const deny = [
    ...closed.flatMap((path) => [path, `${path}/**`]).flatMap((path) => [`Read(${path})`, `Edit(${path})`]),
    ...snapshot.uncopied.map((path) => `Edit(${patternOf(path)})`),
  ];
  // Plugins write in the same folder meanwhile, so only the files that the model named count as its changes.
  const named = new Set<string>();
  return {
    assignment: {
      ...{ cwd, deny, system: SYSTEM_PROMPT, prompt: `Working directory: ${cwd}\n\nRequest:\n${prompt}` },
      builtInTools: ['Read', 'Edit', 'Write', 'Glob', 'Grep'],
      mcpServers: {},
    },
    watch(event) {
      for (const { name, input } of event.type === 'assistant' ? event.message.content : []) {
        if ((name === 'Edit' || name === 'Write') && input?.file_path) named.add(resolve(cwd, input.file_path));
      }
    },
    async record(changes, author) {
      for (const path of new Set(
        [...named].filter((given) => fence.admits(given)).map((given) => fence.admit(given)),
      )) {
        if (snapshot.uncopied.includes(path) || !isWithin(cwd, path)) continue;
        try {
          const [before, after] = [await snapshot.before(path), await readBytes(path)];
          if (after && !before?.equals(after)) await changes.record(author, { path, before, after }, 'applied');
        } catch (error) {
          if (!(error instanceof Failure)) throw error;
          log.warn({ path }, `A change by Claude Code could not be recorded: ${error.message}`);
        }
      }
    },
  };
}
