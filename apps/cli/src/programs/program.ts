/** An installed program that runs on this machine. */
export interface Program {
  path: string;
  /** Such as `[15, 4]`. */
  version: number[];
  /** What it needs in its environment to find its libraries. */
  env: NodeJS.ProcessEnv;
}

/** Where programs are looked for, and where fetched ones are kept. */
export interface SearchContext {
  env: NodeJS.ProcessEnv;
  cacheDir: string;
  /** Whether to look in the usual install folders, beside PATH. */
  usualFolders: boolean;
  say: (line: string) => void;
  signal: AbortSignal;
}

/** Where a source has put a program, relative to the folder that it was given. */
export interface Unpacked {
  bin: string;
  libraries: string[];
}

/** One way to fetch a program without root. */
export interface Source {
  name: string;
  /** Whether this machine has what the source needs. */
  available(context: SearchContext): boolean;
  fetch(folder: string, context: SearchContext): Promise<Unpacked>;
}

export interface ProgramSpec {
  /** The executable's name. */
  name: string;
  /** For people, such as "Postgres 15". */
  title: string;
  /** Executables that must be beside it. */
  companions: string[];
  /** Usual install folders. A `*` may end one part of a path. */
  folders: string[];
  accepts(version: number[]): boolean;
  sources: Source[];
  install: { linux: string; darwin: string; win32: string };
  /** The variable that makes the program unnecessary. */
  variable: string;
  /** Why only some versions will do. */
  reason?: string;
}
