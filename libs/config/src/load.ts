import { plainFault } from '@lodewright/contracts';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, resolve } from 'node:path';
import type { z } from 'zod';
import { decodeText } from './decode-text.ts';
import { directoryFaults } from './directories.ts';
import { type Settings, settingsSchema } from './schema.ts';
import { botsOf } from './bots.ts';
import { SettingsSources } from './sources.ts';

const DEFAULT_FILE = 'lodewright.yml';
const MAX_FILE_BYTES = 1_000_000;
const MAX_MISTAKES_SHOWN = 20;

/** Its message has one line for each mistake, and never quotes a value. */
export class SettingsError extends Error {
  constructor(mistakes: string[]) {
    const more = mistakes.length - MAX_MISTAKES_SHOWN;
    super([...mistakes.slice(0, MAX_MISTAKES_SHOWN), ...(more > 0 ? [`...and ${more} more.`] : [])].join('\n'));
    this.name = 'SettingsError';
  }
}

export interface SettingsFile {
  path: string;
  text: string;
}

export const settingsPath = (env: NodeJS.ProcessEnv): string => resolve(env.LODEWRIGHT_CONFIG || DEFAULT_FILE);

/** The file that `LODEWRIGHT_CONFIG` names, which must exist; else `lodewright.yml` here, which need not. */
export function readSettingsFile(env: NodeJS.ProcessEnv): SettingsFile {
  const path = settingsPath(env);
  if (!existsSync(path)) {
    if (env.LODEWRIGHT_CONFIG) throw new SettingsError([`${path} does not exist. Create it, or name another file.`]);
    const misnamed = ['lodewright.yaml', 'lodewright.yml.txt', 'Lodewright.yml'].find((name) => existsSync(name));
    if (misnamed)
      throw new SettingsError([`${resolve(misnamed)} is not read under that name. Rename it ${DEFAULT_FILE}.`]);
    return { path, text: '' };
  }
  if (statSync(path).size > MAX_FILE_BYTES) throw new SettingsError([`${path} is over 1 MB. Is it the right file?`]);
  try {
    return { path, text: decodeText(readFileSync(path)) };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SettingsError([`${path} cannot be read (${code}). Check that it is a file, and its permissions.`]);
  }
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list, such as [a, b]',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a section, with its keys indented below it',
  record: 'a section, with its keys indented below it',
  string: 'text',
};

function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'invalid_type') return `expected ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
  return issue.message;
}

/** Settings from a file's text with the environment laid over it. Relative paths start at the file's folder. */
export function parseSettings(file: SettingsFile, env: NodeJS.ProcessEnv): Settings {
  const sources = new SettingsSources();
  sources.addFile(basename(file.path), file.text);
  sources.addEnvironment(env);
  const parsed = settingsSchema.safeParse(sources.values, { error: plainFault });
  const invalid = (parsed.error?.issues ?? []).map(
    (issue) => `${sources.originOf(issue.path)}: "${issue.path.join('.')}" is not valid: ${explain(issue)}.`,
  );
  if (!parsed.success || sources.mistakes.length > 0) throw new SettingsError([...sources.mistakes, ...invalid]);

  const locate = (path: string): string => resolve(dirname(file.path), path.replace(/^~(?=$|[/\\])/, homedir()));
  for (const server of Object.values(parsed.data.servers)) {
    if (server.directory) server.directory = locate(server.directory);
  }
  parsed.data.directories = parsed.data.directories.map(locate);
  const { practice } = parsed.data;
  if (practice['world-folder']) practice['world-folder'] = locate(practice['world-folder']);
  const { snapshots } = parsed.data;
  if (snapshots.folder) snapshots.folder = locate(snapshots.folder);
  const faults = directoryFaults(parsed.data, env.LODEWRIGHT_DATA_DIR).map(
    ([index, fault]) => `${sources.originOf(['directories', index])}: "directories.${index}" is not valid: ${fault}.`,
  );
  const { 'claude-code': claude, 'prompt-vote': vote, directories } = parsed.data;
  if (claude.executable && /[/\\]/.test(claude.executable)) claude.executable = locate(claude.executable);
  if (vote.type === 'code') {
    const given = vote.directory ?? '';
    vote.directory = directories.find((path) => basename(path) === given || path === locate(given)) ?? null;
    const origin = sources.originOf(['prompt-vote', 'type']);
    if (!given || !vote.directory)
      faults.push(`${origin}: the type code needs "prompt-vote.directory" to name one of "directories".`);
  }
  for (const [id, server] of Object.entries(parsed.data.servers)) {
    if (!server.rcon.enabled && server.directory !== undefined)
      faults.push(
        `${sources.originOf(['servers', id, 'directory'])}: with --join or "rcon.enabled: false" no folder is read. Leave one of them out.`,
      );
    if (server.lan.enabled && server.rcon.enabled)
      faults.push(`${sources.originOf(['servers', id, 'lan'])}: a LAN world has no RCON. Set rcon.enabled to false.`);
    const usernames = botsOf(server).map(({ username }) => username.toLowerCase());
    const twice = usernames.find((name, index) => usernames.indexOf(name) < index);
    if (twice)
      faults.push(
        `${sources.originOf(['servers', id, 'bots'])}: two bots are called "${twice}". Give each its own username.`,
      );
  }
  if (faults.length > 0) throw new SettingsError(faults);
  return parsed.data;
}

export function loadSettings(env: NodeJS.ProcessEnv): Settings {
  return parseSettings(readSettingsFile(env), env);
}
