import { z } from 'zod';
import { type Client, download, hasHash, parseAnswer, type ServerBuild } from './download.ts';

const MANIFEST_URL = 'https://piston-meta.mojang.com/mc/game/version_manifest_v2.json';

const manifest = z.object({
  latest: z.object({ release: z.string() }),
  versions: z.array(z.object({ id: z.string(), url: z.string(), sha1: z.string() })),
});
const details = z.object({
  downloads: z.object({ server: z.object({ url: z.string(), sha1: z.string() }) }),
  javaVersion: z.object({ majorVersion: z.number() }),
});

/** The manifest names each version's own file, which names its server. With no version, the latest release. */
export async function findVanilla(wanted: string | undefined, client: Client): Promise<ServerBuild> {
  const url = client.env.LODEWRIGHT_MOJANG_MANIFEST_URL || MANIFEST_URL;
  const { latest, versions } = parseAnswer(await download(url, client), manifest, url);
  const version = wanted ?? latest.release;
  const entry = versions.find(({ id }) => id === version);
  if (!entry) throw new Error(`Mojang has no Minecraft ${version}. Its latest release is ${latest.release}.`);
  const bytes = await download(entry.url, client);
  if (!hasHash(bytes, { algorithm: 'sha1', hex: entry.sha1 }))
    throw new Error(`${entry.url} does not match the hash in Mojang's manifest. Start again to fetch it afresh.`);
  const { downloads, javaVersion } = parseAnswer(bytes, details, entry.url);
  const { url: jar, sha1 } = downloads.server;
  return { version, url: jar, hash: { algorithm: 'sha1', hex: sha1 }, java: javaVersion.majorVersion };
}
