import { constant } from '../arguments/primitives.ts';
import type { Call } from '../dispatcher/call.ts';
import type { CommandTree } from '../dispatcher/command-tree.ts';
import { fullId, own, shortId } from '../game/version.ts';
import { STRUCTURE_TAGS, structureNames } from '../saved-world/structures.ts';
import { fail } from '../syntax/command-error.ts';
import { bracketed, translate } from '../text/text.ts';
import type { Dimension } from '../world/dimension.ts';
import { blockAt, distance, type Position } from '../world/position.ts';

/** The game samples biomes every 32 blocks, and out to 6,400. Here each sample generates a chunk, so it ends sooner. */
const BIOME_STEP = 32;
const BIOME_RINGS = 8;

const structure = constant(
  'structure',
  'minecraft:resource_or_tag_key',
  (reader) => (reader.accept('#') ? '#' : '') + reader.id(),
  { registry: 'minecraft:worldgen/structure' },
);
const biome = constant(
  'biome',
  'minecraft:resource_or_tag',
  (reader, version) => {
    const id = reader.id();
    if (!own(version.data.biomesByName, shortId(id)))
      throw reader.error('argument.resource.not_found', id, 'minecraft:worldgen/biome');
    return id;
  },
  { registry: 'minecraft:worldgen/biome' },
);

function found(call: Call, kind: string, name: string, { x, y, z }: Position, blocks: number): number {
  const place = bracketed(translate('chat.coordinates', x, kind === 'structure' ? '~' : y, z));
  call.reply(`commands.locate.${kind}.success`, name, { ...place, color: 'green' }, Math.floor(blocks));
  return Math.floor(blocks);
}

function biomeAt(dimension: Dimension, { x, y, z }: Position): string | undefined {
  const chunk = dimension.chunk(x >> 4, z >> 4);
  const column = ((z & 15) >> 2) * 4 + ((x & 15) >> 2);
  const saved = chunk.sectionBiomes?.[(y - chunk.minY) >> 4];
  if (saved) return saved.palette[saved.cells?.[((y & 15) >> 2) * 16 + column] ?? 0];
  return dimension.terrain.biomes[chunk.biomes?.[column] ?? 0];
}

export function addLocateCommand(tree: CommandTree): void {
  // Only a world that the game saved has structures, as nothing here generates any.
  tree.add(['locate structure', structure], (call) => {
    const [asked, from] = [call.get(structure), blockAt(call.source.position)];
    const isTag = asked.startsWith('#');
    const name = shortId(asked.slice(Number(isTag)));
    const names = isTag ? own(STRUCTURE_TAGS, name) : structureNames(tree.version).filter((each) => each === name);
    if (!names?.length) fail('commands.locate.structure.invalid', asked);
    const [nearest] = (call.game.savedWorld?.structures(call.source.dimension.id) ?? [])
      .filter((start) => names.includes(start.name))
      .map((start) => ({ name: start.name, x: start.chunkX * 16, y: from.y, z: start.chunkZ * 16 }))
      .sort((a, b) => distance(from, a) - distance(from, b));
    if (!nearest) fail('commands.locate.structure.not_found', asked);
    const shown = isTag ? `${asked} (${fullId(nearest.name)})` : asked;
    return found(call, 'structure', shown, nearest, distance(from, nearest));
  });

  tree.add(['locate biome', biome], (call) => {
    const [asked, from] = [call.get(biome), blockAt(call.source.position)];
    for (let ring = 0; ring <= BIOME_RINGS; ring++)
      for (let east = -ring; east <= ring; east++)
        for (let south = -ring; south <= ring; south += Math.abs(east) === ring ? 1 : 2 * ring) {
          const at = { x: from.x + east * BIOME_STEP, y: from.y, z: from.z + south * BIOME_STEP };
          if (fullId(biomeAt(call.source.dimension, at) ?? '') === asked)
            return found(call, 'biome', asked, at, distance(from, at));
        }
    return fail('commands.locate.biome.not_found', asked);
  });
}
