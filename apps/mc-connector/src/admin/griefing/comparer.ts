import { Failure } from '@lodewright/contracts';
import { MAX_STRUCTURE_SIDE, type Region, sizeOf, volumeOf } from '@lodewright/minecraft';
import { readChunk, type Snapshot } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { failAsUnreadable, NO_FOLDER, WorldFolders } from '../../game/data/world-folders.ts';
import { SavedWorld } from '../world/saved-world.ts';
import { readBox, type SavedBox } from './saved-box.ts';

const MAX_COMPARED = 2_000_000;

export interface Comparison {
  snapshot: Snapshot;
  before: SavedBox;
  after: SavedBox;
  notes: string[];
}

/** Reads a box from a snapshot, and from the world as it is now. */
@Injectable()
export class Comparer {
  constructor(
    private readonly folders: WorldFolders,
    private readonly table: BlockTable,
    private readonly world: SavedWorld,
  ) {}

  async read({ dimension, box }: Region, choose: (notes: string[]) => Promise<Snapshot>): Promise<Comparison> {
    const { x, y, z } = sizeOf(box);
    if (volumeOf(box) > MAX_COMPARED || Math.max(x, y, z) > MAX_STRUCTURE_SIDE)
      throw new Failure(
        'too_large',
        `The box is ${x} by ${y} by ${z}. The most is 512 a side and 2,000,000 blocks. Take it in parts.`,
      );
    if (!(await this.folders.layout()))
      throw new Failure(
        'no_folder',
        `${NO_FOLDER}, so there are no snapshots to compare with. get_history with near shows what happened there.`,
      );
    const notes: string[] = [];
    const [snapshot, blocks] = [await choose(notes), await this.table.get()];
    const before = await readBox(box, (x, z) => snapshot.readChunk(dimension, x, z, blocks)).catch(failAsUnreadable);
    if (!before.blocks.cells.some(Boolean))
      throw new Failure(
        'not_seen',
        'That snapshot has none of that land. Check the box and the dimension, or use a later one.',
      );
    notes.push(...(await this.world.save({ flush: true })));
    const folder = (await this.folders.layout())?.regions.get(dimension);
    const after = await readBox(box, async (x, z) =>
      folder === undefined ? undefined : readChunk(folder, x, z, blocks),
    ).catch(failAsUnreadable);
    return { snapshot, before, after, notes };
  }
}
