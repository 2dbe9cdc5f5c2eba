import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Client, download, hasHash, MAX_JAR_BYTES, type ServerBuild, serverBuild } from './download.ts';

export const JAR = 'server.jar';
/** Says which build the jar is, so that a later start needs no network. */
const RECORD = 'server.jar.json';

/** The build that the folder has, if its jar is whole. */
export function fetchedBuild(directory: string): ServerBuild | undefined {
  if (![JAR, RECORD].every((name) => existsSync(join(directory, name)))) return undefined;
  try {
    const build = serverBuild.parse(JSON.parse(readFileSync(join(directory, RECORD), 'utf8')));
    return hasHash(readFileSync(join(directory, JAR)), build.hash) ? build : undefined;
  } catch {
    return undefined;
  }
}

export async function fetchBuild(directory: string, build: ServerBuild, client: Client): Promise<void> {
  const bytes = await download(build.url, client, MAX_JAR_BYTES);
  if (!hasHash(bytes, build.hash))
    throw new Error(
      `${build.url} does not match its published hash, and was thrown away. Start again to fetch it afresh.`,
    );
  writeFileSync(join(directory, `${JAR}.part`), bytes);
  renameSync(join(directory, `${JAR}.part`), join(directory, JAR));
  writeFileSync(join(directory, RECORD), JSON.stringify(build, null, 2));
}
