import { isWithin, realPathOf } from '@lodewright/config';
import { Failure, outside } from '@lodewright/contracts';
import { existsSync, lstatSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

/** Files and folders that hold secrets, or that make another program run code. `*` is any text. */
export const CLOSED_NAMES = [
  ...['server.properties', 'server.properties.*', '.env', '.env.*', '*.env', 'lodewright.yml', '.lodewright'],
  ...['forwarding.secret', '*.pem', '*.key', '*.jks', '*.p12', '.npmrc', '.netrc', '.ssh'],
  ...['.git', '.claude', '.mcp.json'],
];
// Windows reads `.env.`, `.env ` and `.env:stream` as `.env`.
const CLOSED = new RegExp(
  `^(${CLOSED_NAMES.join('|').replaceAll('.', '\\.').replaceAll('*', '.*')})[. ]*(:.*)?$`,
  'is',
);

/** A path below a working directory, with each name that is not a plain identifier marked as outside text. */
export const markNames = (way: string): string =>
  way
    .split(sep)
    .map((name) => (/^[\w.-]{0,40}$/.test(name) ? name : outside(name)))
    .join('/');

export interface WorkingDirectory {
  name: string;
  /** Its real path. */
  path: string;
}

const refuse = (why: string): Failure => new Failure('refused', `That path is refused: ${why}`);

/** Decides which paths may be touched. It goes by real path, so that no link or `..` leads out. */
export class PathGuard {
  readonly directories: WorkingDirectory[];
  private readonly own: string[];

  /** `own`: Lodewright's settings file and data folder. */
  constructor(entries: string[], own: string[]) {
    this.directories = entries.map((entry) => ({ name: basename(entry), path: realPathOf(entry) }));
    this.own = own.map(realPathOf);
  }

  /** One of the directories, by its name or its path. */
  directory(given: string | null | undefined): WorkingDirectory {
    this.requireAny();
    const real = given && isAbsolute(given) ? realPathOf(given) : null;
    const found = this.directories.find(({ name, path }) => name === given || path === real);
    if (found) return found;
    const names = this.directories.map(({ name }) => name).join(', ');
    throw new Failure('invalid_input', `A code run needs one of the configured directories: ${names}.`);
  }

  /** The real path of a file or folder that may be used. It need not exist yet. */
  admit(given: string): string {
    this.requireAny();
    if (given.includes('\0')) throw refuse('it holds a NUL character.');
    const asked = this.absolute(given);
    const path = realPathOf(asked);
    const directory = this.directories.find((candidate) => isWithin(candidate.path, path));
    if (!directory) throw refuse('it is outside the working directories. list_working_directories shows them.');
    if ([basename(asked), ...relative(directory.path, path).split(sep)].some((name) => this.isClosed(name, path)))
      throw refuse("it may hold secrets or Lodewright's own data. Edit it by hand.");
    for (let step = path; isWithin(directory.path, step); step = dirname(step)) {
      if (isLink(step)) throw refuse('it is a link that leads nowhere.');
      if (isGameFolder(step)) throw refuse("it is in a world or a server's root, which only commands may change.");
      if (step === directory.path) break;
    }
    return path;
  }

  admits(path: string): boolean {
    try {
      this.admit(path);
      return true;
    } catch {
      return false;
    }
  }

  /** The quick part of `admit`, for an entry that is no link, in a folder that has been admitted. */
  isClosed(name: string, path: string): boolean {
    return CLOSED.test(name) || this.own.some((own) => isWithin(own, path));
  }

  requireAny(): void {
    if (this.directories.length > 0) return;
    throw new Failure('no_directories', 'No folder is open for editing. Add one to the setting directories.');
  }

  private absolute(given: string): string {
    if (isAbsolute(given)) return resolve(given);
    const [first, ...rest] = given.split(/[/\\]/);
    const named = this.directories.find(({ name }) => name === first);
    if (named) return resolve(named.path, ...rest);
    const [only, second] = this.directories;
    if (only && !second) return resolve(only.path, given);
    throw refuse("it must be absolute, or start with a working directory's name.");
  }
}

const isGameFolder = (path: string): boolean =>
  existsSync(join(path, 'level.dat')) ||
  (existsSync(join(path, 'ops.json')) && existsSync(join(path, 'server.properties')));

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}
