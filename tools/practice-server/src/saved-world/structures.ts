import { shortId, type Version } from '../game/version.ts';
import { part, type RegionReader } from './region-reader.ts';

export interface StructureStart {
  name: string;
  chunkX: number;
  chunkZ: number;
}

const variants = (stem: string, ...endings: string[]): string[] => endings.map((ending) => stem + ending);

/** The game's tags of structures that have variants. */
export const STRUCTURE_TAGS: Record<string, string[]> = {
  village: variants('village_', 'plains', 'desert', 'savanna', 'snowy', 'taiga'),
  mineshaft: variants('mineshaft', '', '_mesa'),
  shipwreck: variants('shipwreck', '', '_beached'),
  ocean_ruin: variants('ocean_ruin_', 'cold', 'warm'),
  ruined_portal: variants('ruined_portal', '', '_desert', '_jungle', '_swamp', '_mountain', '_ocean', '_nether'),
  eye_of_ender_located: ['stronghold'],
};

export function structureNames(version: Version): string[] {
  return [
    ...Object.values(STRUCTURE_TAGS).flat(),
    ...['ancient_city', 'bastion_remnant', 'buried_treasure', 'desert_pyramid', 'end_city', 'fortress', 'igloo'],
    ...['jungle_pyramid', 'mansion', 'monument', 'pillager_outpost', 'swamp_hut', 'trail_ruins'],
    ...(version.atLeast('1.21') ? ['trial_chambers'] : []),
  ];
}

/** The structures that the game began in the chunks of a folder, finished or not. */
export function structureStarts(reader: RegionReader): StructureStart[] {
  return reader
    .regions()
    .flat()
    .flatMap(({ x, z }) => {
      try {
        // Every start lists its pieces under this key.
        const starts = reader.mentions(x, z, 'Children') && part(part(reader.read(x, z), 'structures'), 'starts');
        return Object.keys((starts && starts.value) || {}).map((id) => ({ name: shortId(id), chunkX: x, chunkZ: z }));
      } catch {
        // A damaged chunk is reported when it is loaded.
        return [];
      }
    });
}
