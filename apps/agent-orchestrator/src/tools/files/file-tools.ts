import { Failure, plainWording, withoutMarks } from '@lodewright/contracts';
import { SettingsStore, Tool } from '@lodewright/service';
import {
  type Caller,
  editTool,
  listWorkingDirectories,
  resolvePath,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { stat } from 'node:fs/promises';
import { basename, relative, sep } from 'node:path';
import { type PathGuard, markNames } from '../../door/workspace/path-guard.ts';
import { Workspace } from '../../door/workspace/workspace.ts';
import { FileChanges } from './changes.ts';
import { readBytes } from './disk.ts';
import { inEndingsOf, insertAfter, replaceOnce, viewLines } from './edits.ts';
import { decodeFile, EMPTY_FILE, encodeFile } from './text-file.ts';
import { walk } from './walk.ts';

const MAX_LISTED = 500;
const MAX_MATCHES = 50;
const MAX_SEARCHED = 50_000;

type Command = ToolInput<typeof editTool>;

const isFolder = async (path: string): Promise<boolean> => (await stat(path).catch(() => null))?.isDirectory() ?? false;

function edited(text: string, input: Command): string {
  const needed = <Key extends keyof Command>(key: Key): NonNullable<Command[Key]> => {
    const value = input[key];
    if (value === undefined) throw new Failure('invalid_input', `${input.command} needs ${key}. Add it and try again.`);
    return value;
  };
  if (input.command === 'create') return inEndingsOf(text, needed('file_text'));
  if (input.command === 'insert') return insertAfter(text, needed('insert_line'), needed('insert_text'));
  return replaceOnce(text, needed('old_str'), input.new_str ?? '');
}

async function listing(folder: string, guard: PathGuard): Promise<{ entries: string[]; truncated: boolean }> {
  const entries: string[] = [];
  for await (const { path, kind } of walk(folder, guard, { depth: 2, gitignore: true })) {
    if (kind === 'closed') continue;
    if (entries.length === MAX_LISTED) return { entries: entries.sort(), truncated: true };
    entries.push(markNames(relative(folder, path)) + (kind === 'folder' ? '/' : ''));
  }
  return { entries: entries.sort(), truncated: false };
}

@Injectable()
export class FileTools {
  private editing: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly workspace: Workspace,
    private readonly changes: FileChanges,
    private readonly settings: SettingsStore,
  ) {}

  /** In turn, since clients send several edits to one file at once. */
  @Tool(editTool)
  edit(input: Command, caller: Caller): Promise<ToolOutput<typeof editTool>> {
    const result = this.editing.then(() => this.apply(input, caller));
    this.editing = result.catch(() => undefined);
    return result;
  }

  @Tool(listWorkingDirectories)
  async list(): Promise<ToolOutput<typeof listWorkingDirectories>> {
    const guard = this.workspace.current();
    const directories = guard.directories.map(async (directory) => ({
      ...directory,
      exists: await isFolder(directory.path),
      ...(await listing(directory.path, guard)),
    }));
    return { directories: await Promise.all(directories) };
  }

  @Tool(resolvePath)
  async resolve({ name }: ToolInput<typeof resolvePath>): Promise<ToolOutput<typeof resolvePath>> {
    const guard = this.workspace.current();
    guard.requireAny();
    const ending = `/${plainWording(name)
      .replaceAll('\\', '/')
      .replace(/^\.?\/|\/$/g, '')}`.toLowerCase();
    const matches = (path: string): boolean => path.replaceAll(sep, '/').toLowerCase().endsWith(ending);
    const paths = guard.directories
      .filter(({ name, path }) => matches(path) || matches(`/${name}`))
      .map(({ path }) => path);
    let searched = 0;
    for (const directory of guard.directories) {
      for await (const { path, kind } of walk(directory.path, guard, { depth: Infinity, gitignore: true })) {
        if (paths.length >= MAX_MATCHES || ++searched > MAX_SEARCHED) return { paths, truncated: true };
        if (kind !== 'closed' && matches(path))
          paths.push(`${directory.path}/${markNames(relative(directory.path, path))}`);
      }
    }
    return { paths, truncated: false };
  }

  private async apply(input: Command, caller: Caller): Promise<ToolOutput<typeof editTool>> {
    const guard = this.workspace.current();
    const path = guard.admit(plainWording(input.path));
    if (input.command === 'view' && (await isFolder(path))) {
      const { entries, truncated } = await listing(path, guard);
      return { text: [...entries, ...(truncated ? [`(Cut at ${MAX_LISTED} entries.)`] : [])].join('\n') };
    }
    const isForReview = caller.principal.role === 'triage' && this.settings.current['error-catcher'].apply === 'review';
    // A run sees its own proposal as if it were applied, so that it can check and amend it.
    const proposal = isForReview ? await this.changes.proposal(caller.contextId, path) : null;
    const before = proposal ? Buffer.from(proposal.after) : await readBytes(path);
    if (!before && input.command !== 'create')
      throw new Failure('not_found', 'There is no such file. resolve_path finds one by name.');
    const file = before ? decodeFile(before) : EMPTY_FILE;
    if (input.command === 'view') return { text: withoutMarks(viewLines(file.text, input.view_range)) };

    const after = encodeFile({ ...file, text: edited(file.text, input) });
    const name = markNames(basename(path));
    if (before?.equals(after)) return { text: `${name} already has that text. Nothing changed.` };
    const edit = { path, before, after };
    if (isForReview)
      return {
        text: `Proposed a change to ${name}. It waits for an admin.`,
        change: await this.changes.propose(caller, edit),
      };
    return { text: `${before ? 'Changed' : 'Created'} ${name}.`, change: await this.changes.make(caller, edit) };
  }
}
