import { columnTop, type Look } from '@lodewright/minecraft';
import { dirname } from 'node:path';
import { fieldsIn, named, rootFields, textOf } from '../nbt/raw-fields.ts';
import { SLOTS, startOf } from '../regions/anvil.ts';
import { RegionFile, unpackIn } from '../regions/region-file.ts';
import { WorldError } from '../regions/world-error.ts';
import { ChunkSections, TOO_OLD } from './chunk-sections.ts';
import { columnColour } from './map-colours.ts';
import { Surface } from './surface.ts';

/** 1.13 had two other words for it. */
const FINISHED = /^(minecraft:)?(full|fullchunk|postprocessed)$/;
const DAMAGED = 'Some chunks are left out: they are damaged, were being written, or are in an unknown format.';

function drawChunk(surface: Surface, slot: number, bytes: Buffer): void {
  const root = rootFields(bytes);
  const level = named(root, 'Level');
  const fields = level ? fieldsIn(level) : root;
  const status = textOf(named(fields, 'Status'));
  if (status === undefined) throw new WorldError(level ? TOO_OLD : DAMAGED);
  if (!FINISHED.test(status)) return;
  const sections = new ChunkSections(named(fields, level ? 'Sections' : 'sections'));
  let column = 0;
  const lookAt = (y: number): Look => sections.paintAt(column, y).look;
  for (; column < 256; column++) {
    const top = columnTop(lookAt, sections.highest, sections.lowest);
    if (!top) continue;
    const height = top.y + top.depth;
    const colour = columnColour(sections.paintAt(column, top.y), sections.tintAt(column, height), top.depth);
    surface.set((slot & 31) * 16 + (column & 15), (slot >> 5) * 16 + (column >> 4), colour, height);
  }
}

export interface RegionPlace {
  path: string;
  /** In regions. */
  x: number;
  z: number;
}

/** `notes` say what is left out. `wants` picks chunks, by their place in the region. */
export async function savedSurface(
  { path, x, z }: RegionPlace,
  wants: (x: number, z: number) => boolean = () => true,
): Promise<{ surface: Surface; notes: string[] }> {
  const [surface, notes] = [new Surface(), new Set<string>()];
  const draw = async (file: RegionFile): Promise<void> => {
    const slots = Array.from({ length: SLOTS }, (_, slot) => slot).filter(
      (slot) => startOf(file.header, slot) > 0 && wants(slot & 31, slot >> 5),
    );
    await file.expect(slots.length);
    for (const slot of slots) {
      try {
        const record = await file.record(slot);
        if (!record) continue;
        drawChunk(surface, slot, await unpackIn(dirname(path), record, x * 32 + (slot & 31), z * 32 + (slot >> 5)));
      } catch (error) {
        notes.add(error instanceof WorldError ? error.message : DAMAGED);
      }
    }
  };
  await RegionFile.use(path, draw).catch((error: NodeJS.ErrnoException) => {
    if (!error.syscall) throw error;
    if (error.code !== 'ENOENT')
      notes.add(`A region file cannot be read (${error.code}). Let the user that runs Lodewright read the world.`);
  });
  return { surface, notes: [...notes] };
}
