import { compareVersions } from '@lodewright/minecraft';
import { z } from 'zod';
import { type Client, download, parseAnswer, type ServerBuild } from './download.ts';

const API_URL = 'https://fill.papermc.io/v3';
/** How many versions back to look for a stable build. A new one has none for some weeks. */
const MAX_TRIED_VERSIONS = 6;
const STABLE = ['STABLE', 'RECOMMENDED'];

const project = z.object({ versions: z.record(z.string(), z.array(z.string())) });
const details = z.object({ version: z.object({ java: z.object({ version: z.object({ minimum: z.number() }) }) }) });
const jar = z.object({ url: z.string(), checksums: z.object({ sha256: z.string() }) });
const builds = z.array(
  z.object({ id: z.number(), channel: z.string(), downloads: z.object({ 'server:default': jar.optional() }) }),
);

/** The newest stable build. Only a version that is asked for by name may be one that has none yet. */
export async function findPaper(wanted: string | undefined, client: Client): Promise<ServerBuild> {
  const base = `${(client.env.LODEWRIGHT_PAPER_API_URL || API_URL).replace(/\/$/, '')}/projects/paper`;
  const get = async <Answer>(path: string, schema: z.ZodType<Answer>): Promise<Answer> =>
    parseAnswer(await download(base + path, client), schema, base + path);
  const releases = Object.values((await get('', project)).versions)
    .flat()
    .filter((version) => /^\d+(?:\.\d+)+$/.test(version))
    .sort((a, b) => compareVersions(b, a));
  const tried = wanted ? releases.filter((version) => version === wanted) : releases.slice(0, MAX_TRIED_VERSIONS);

  for (const version of tried) {
    const newestFirst = (await get(`/versions/${version}/builds`, builds))
      .filter(({ downloads }) => downloads['server:default'])
      .sort((a, b) => b.id - a.id);
    const stable = newestFirst.find(({ channel }) => STABLE.includes(channel));
    const file = (stable ?? (wanted ? newestFirst[0] : undefined))?.downloads['server:default'];
    if (!file) continue;
    return {
      version,
      url: file.url,
      hash: { algorithm: 'sha256', hex: file.checksums.sha256 },
      java: (await get(`/versions/${version}`, details)).version.java.version.minimum,
      caution: stable ? undefined : `This build of Paper ${version} is experimental: there was no stable one yet.`,
    };
  }
  throw new Error(
    `Paper has no ${wanted ? `build for Minecraft ${wanted}` : 'recent stable build'}. Give --game-version one of its versions, such as ${releases.slice(0, MAX_TRIED_VERSIONS).join(', ')}.`,
  );
}
