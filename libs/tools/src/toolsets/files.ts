import { z } from 'zod';
import { defineTool } from '../definition.ts';
import { storedText, uuid, wording } from '../text-kinds.ts';

const shared = { toolset: 'files', service: 'agent-orchestrator' } as const;

const path = (): z.ZodString => storedText(z.string().min(1).max(1_024));
const content = (): z.ZodOptional<z.ZodString> => z.string().max(400_000).optional();

export const editTool = defineTool({
  ...shared,
  name: 'str_replace_based_edit_tool',
  description:
    'View, create and edit text files in the working directories. Every change is kept as a diff that an admin can ' +
    'revert. Viewing shows text that players may have written, so it taints this run or session: privileged tools ' +
    'refuse from then on. Do privileged work first.',
  effect: 'write',
  taints: true,
  taintsOnly: (input) => (input as { command: string }).command === 'view',
  approval: ({ command }) => (command === 'view' ? 'harmless' : 'file-change'),
  input: z.strictObject({
    command: z.enum(['view', 'str_replace', 'insert', 'create']),
    path: path().describe("Absolute, or starting with a working directory's name. It may hold tags."),
    view_range: z.array(z.number().int()).length(2).optional().describe('view: first and last line; -1 is the end'),
    old_str: content().describe('str_replace: text that occurs exactly once'),
    new_str: content().describe('str_replace: what takes its place'),
    insert_line: z.number().int().min(0).optional().describe('insert: after this line; 0 is the start'),
    insert_text: content().describe('insert: the new lines'),
    file_text: content().describe('create: the whole file, which replaces one that exists'),
  }),
  output: z.object({
    text: wording().describe('Numbered lines, a listing, or what was done'),
    change: uuid().optional().describe('Its id under /v1/changes'),
  }),
});

export const listWorkingDirectories = defineTool({
  ...shared,
  name: 'list_working_directories',
  description:
    'List the folders that the file tools may use, each two levels deep, without what .gitignore names. An unusual ' +
    'file name comes as a tag, which works in a path.',
  effect: 'read',
  input: z.strictObject({}),
  output: z.object({
    directories: z.array(
      z.object({
        name: wording(),
        path: wording(),
        exists: z.boolean(),
        entries: z.array(wording()).describe('Folders end with /'),
        truncated: z.boolean().describe('There are more than the 500 entries shown'),
      }),
    ),
  }),
});

export const resolvePath = defineTool({
  ...shared,
  name: 'resolve_path',
  description: 'Find the full paths of files or folders in the working directories, by name or by the end of a path.',
  effect: 'read',
  input: z.strictObject({ name: path().describe('Such as config.yml or Essentials/config.yml, in any case') }),
  output: z.object({
    paths: z.array(wording()),
    truncated: z.boolean().describe('The search stopped at 50 matches or 50,000 entries'),
  }),
});
