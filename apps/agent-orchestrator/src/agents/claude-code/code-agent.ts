import { Injectable } from '@nestjs/common';
import { join, resolve } from 'node:path';
import { CLOSED_NAMES } from '../../door/workspace/path-guard.ts';
import { Workspace } from '../../door/workspace/workspace.ts';
import type { Agent } from '../../runs/run-kinds.ts';
import { type ActiveRun, ClaudeCodeRunner } from './claude-code-runner.ts';
import { EditLog } from './edit-log.ts';
import type { ClaudeEvent } from './events.ts';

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

function editedFiles(event: ClaudeEvent, cwd: string): string[] {
  return (event.type === 'assistant' ? event.message.content : []).flatMap(({ name, input }) =>
    (name === 'Edit' || name === 'Write') && input?.file_path ? [resolve(cwd, input.file_path)] : [],
  );
}

/** A `code` run: Claude Code's own file tools, in one directory. */
@Injectable()
export class CodeAgent implements Agent {
  readonly needsWorkspace = true;
  readonly takesDirectory = true;

  constructor(
    private readonly runner: ClaudeCodeRunner,
    private readonly workspace: Workspace,
  ) {}

  readonly run: Agent['run'] = (run, reporter, signal) =>
    this.runner.run(run, reporter, signal, (active) => this.work(active));

  private async work({ run, reporter, scratch, signal, start }: ActiveRun): Promise<string> {
    const guard = this.workspace.current();
    const cwd = guard.admit(guard.directory(run.directory).path);
    const snapshot = await takeSnapshot(cwd, guard, join(scratch, 'before'), signal);
    const closed = [...CLOSED_NAMES.map((name) => `**/${name}`), ...snapshot.closed.map(patternOf)];
    const deny = [
      ...closed.flatMap((path) => [path, `${path}/**`]).flatMap((path) => [`Read(${path})`, `Edit(${path})`]),
      ...snapshot.uncopied.map((path) => `Edit(${patternOf(path)})`),
    ];
    const log = new EditLog(scratch);
    await log.begin(snapshot);
    const prompt = `Working directory: ${cwd}\n\nRequest:\n${run.prompt}`;
    const builtInTools = ['Read', 'Edit', 'Write', 'Glob', 'Grep'];
    const request = { cwd, deny, system: SYSTEM_PROMPT, prompt, builtInTools, mcpServers: {} };
    const reply = await start(request, (event) => log.append(editedFiles(event, cwd)));
    if (reply !== '') reporter.say(reply);
    return reply;
  }
}
