import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { systemEnvironment } from '../supervisor/base-environment.ts';

const ASK_LIMIT_MS = 30_000;

/** Java 8 calls itself `1.8.0`. Undefined if the program is missing, or is no Java. */
function majorVersionOf(command: string, env: NodeJS.ProcessEnv): Promise<number | undefined> {
  return new Promise((resolve) =>
    execFile(command, ['-version'], { env: systemEnvironment(env), timeout: ASK_LIMIT_MS }, (_, stdout, stderr) =>
      resolve(Number(/ version "(?:1\.)?(\d+)/.exec(stderr + stdout)?.[1]) || undefined),
    ),
  );
}

/** The command of a Java that is new enough: `JAVA_HOME`'s, else the one on `PATH`. */
export async function findJava(needed: number, user: string, env: NodeJS.ProcessEnv): Promise<string> {
  const tooOld: string[] = [];
  for (const command of [...(env.JAVA_HOME ? [join(env.JAVA_HOME, 'bin', 'java')] : []), 'java']) {
    const version = await majorVersionOf(command, env);
    if (version !== undefined && version >= needed) return command;
    if (version !== undefined) tooOld.push(`${command === 'java' ? 'the one on PATH' : command} is Java ${version}`);
  }
  throw new Error(
    `${user} needs Java ${needed} or newer, and ${tooOld.join(', and ') || 'none was found'}. Install it, for example from https://adoptium.net, and put it on PATH or set JAVA_HOME.`,
  );
}
