import { BlueprintError, type Tag, tagAt } from '@lodewright/minecraft';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { readBoundedNbt } from '../nbt/bounded-nbt.ts';
import { writeNbt } from '../nbt/write-nbt.ts';
import type { Contents, Format } from './format.ts';
import { litematica, writeLitematica } from './litematica.ts';
import { Losses } from '../upgrades/losses.ts';
import { mcedit } from './mcedit.ts';
import { sponge, writeSponge } from './sponge.ts';
import { structureNbt } from './structure-nbt.ts';

const FORMATS: Format[] = [litematica, sponge, mcedit, structureNbt];
const WRITERS = { schem: writeSponge, litematic: writeLitematica };

const MAX_UNPACKED_BYTES = 64 * 1024 * 1024;
const KINDS = 'Use a .schem, .litematic, .nbt or .schematic file';

/** What people download in place of a schematic, by how it starts. */
const MISTAKES: [start: RegExp, problem: string][] = [
  [/^(?:PK|Rar!|7z)/, 'it is an archive. Unpack it, and use the schematic inside'],
  [/^(?:\xef\xbb\xbf)?\s*</, 'it is a web page. Download the file itself, and not the page that links to it'],
  [/^\n\0\0\x03\x0e\0format_version/, 'it is a Bedrock Edition .mcstructure. Convert it for Java Edition first'], // eslint-disable-line no-control-regex
];

export interface Schematic extends Contents {
  format: string;
  /** What the file holds that has no place in it. */
  losses: Losses;
}

/** Tells the format by the content. Throws a BlueprintError. */
export async function readSchematic(bytes: Buffer): Promise<Schematic> {
  const file = await unpack(bytes);
  const root = tagAt(file, 'Schematic') ?? file;
  const format = FORMATS.find((each) => each.matches(root));
  if (!format) throw new BlueprintError(`it holds game data, but is no schematic. ${KINDS}`);
  const losses = new Losses();
  return { ...format.read(root, losses), format: format.name, losses };
}

export function writeSchematic(
  contents: Contents,
  extension: keyof typeof WRITERS,
  name: string,
  date = new Date(),
): Promise<Buffer> {
  return promisify(gzip)(writeNbt(WRITERS[extension](contents, name, date)));
}

async function unpack(bytes: Buffer): Promise<Tag> {
  const start = bytes.toString('latin1', 0, 64);
  const mistake = MISTAKES.find(([pattern]) => pattern.test(start));
  if (mistake) throw new BlueprintError(mistake[1]);
  try {
    let plain = bytes;
    // A web server that packs what it sends leaves some files packed twice.
    for (let times = 0; times < 2 && plain[0] === 0x1f && plain[1] === 0x8b; times++)
      plain = await promisify(gunzip)(plain, { maxOutputLength: MAX_UNPACKED_BYTES, chunkSize: 1 << 20 });
    return readBoundedNbt(plain);
  } catch (error) {
    if (error instanceof BlueprintError) throw error;
    const isLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw new BlueprintError(
      isLarge ? 'it unpacks to over 64 MB: save it in parts' : `it is cut off or damaged, or is no schematic. ${KINDS}`,
    );
  }
}
