import { join, resolve } from 'node:path';
import { CLOSED_NAMES, type PathGuard } from '../../door/workspace/path-guard.ts';
import { EditLog } from './edit-log.ts';
import type { ClaudeEvent } from './events.ts';
import type { SessionRequest } from './session.ts';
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
  sessionRequest: SessionRequest;
  watch(event: ClaudeEvent): void;
}

export async function prepareCodeRun(
  { directory, prompt }: { directory: string | null; prompt: string },
  guard: PathGuard,
  scratch: string,
  signal: AbortSignal,
): Promise<CodeRun> {
  const cwd = guard.admit(guard.directory(directory).path);
  const snapshot = await takeSnapshot(cwd, guard, join(scratch, 'before'), signal);
  const closed = [...CLOSED_NAMES.map((name) => `**/${name}`), ...snapshot.closed.map(patternOf)];
  const deny = [
    ...closed.flatMap((path) => [path, `${path}/**`]).flatMap((path) => [`Read(${path})`, `Edit(${path})`]),
    ...snapshot.uncopied.map((path) => `Edit(${patternOf(path)})`),
  ];
  const notes = new EditLog(scratch);
  await notes.begin(snapshot);
  return {
    sessionRequest: {
      ...{ cwd, deny, system: SYSTEM_PROMPT, prompt: `Working directory: ${cwd}\n\nRequest:\n${prompt}` },
      builtInTools: ['Read', 'Edit', 'Write', 'Glob', 'Grep'],
      mcpServers: {},
    },
    watch(event) {
      const blocks = event.type === 'assistant' ? event.message.content : [];
      notes.append(
        blocks.flatMap(({ name, input }) =>
          (name === 'Edit' || name === 'Write') && input?.file_path ? [resolve(cwd, input.file_path)] : [],
        ),
      );
    },
  };
}
