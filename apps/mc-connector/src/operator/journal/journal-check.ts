import { Failure } from '@lodewright/contracts';
import { inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { GameData } from '../../game/data/game-data.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { cellAt } from '../commands/pieces.ts';
import { ChunkHolds } from './chunk-holds.ts';
import type { Edit } from './edit.ts';
import { Journal } from './journal.ts';
import { Snapshots } from './snapshots.ts';

/**
 * Keeps the journal in line with a world that was restored from a backup, or replaced. An edit's copy lies in the same
 * world as the edit, so where the copy is gone, the edit is too.
 */
@Injectable()
export class JournalCheck {
  /** Resolves once the journal is in line with the world that the server has now. */
  readonly done: () => Promise<void>;

  constructor(
    private readonly journal: Journal,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
    data: GameData,
    rcon: Rcon,
  ) {
    this.done = data.cached(() => this.check());
    rcon.onConnect(() => inBackground('compare the journal of edits with the world', this.done()));
  }

  private async check(): Promise<void> {
    const edits = await this.journal.all();
    // Owners reset the Nether or the End alone.
    const dimensionOf = ({ regions }: Edit): string | undefined => regions[0]?.dimension;
    for (const dimension of new Set(edits.map(dimensionOf)))
      await this.checkAmong(edits.filter((edit) => dimensionOf(edit) === dimension));
  }

  private async checkAmong(all: Edit[]): Promise<void> {
    const marked = all.filter(
      (edit) =>
        edit.status !== 'running' && edit.copies !== 'none' && !edit.expired && !this.journal.isOutsideArea(edit),
    );
    const lastStanding = marked.findLastIndex((edit) => !edit.vanished);
    // The newer world may have been put back.
    const returned = marked.slice(lastStanding + 1);
    const back = returned[0] && (await this.isThere(returned[0])) ? await this.countThere(returned) : 0;
    if (back > 0) return this.mark(all, returned[0], returned[back], false);
    const standing = marked.filter((edit) => !edit.vanished);
    await this.mark(all, standing[await this.countThere(standing)], undefined, true);
  }

  /** A backup has the edits up to some moment, and none after. */
  private async countThere(edits: Edit[]): Promise<number> {
    let [low, high] = [0, edits.length];
    for (let index = high - 1; low < high; index = (low + high) >> 1) {
      if (await this.isThere(edits[index] as Edit)) low = index + 1;
      else high = index;
    }
    return low;
  }

  private async isThere({ id, parts: [part] }: Edit): Promise<boolean> {
    if (!part) return true;
    const holder = {};
    try {
      await this.holds.hold(holder, [
        { dimension: part.dimension, box: cellAt({ x: part.slot.x, y: 0, z: part.slot.z }) },
      ]);
      return await this.snapshots.hasLabel(id, part);
    } catch (error) {
      // Its dimension is gone.
      if (error instanceof Failure && error.code === 'invalid_input') return false;
      throw error;
    } finally {
      this.holds.release(holder);
    }
  }

  private async mark(all: Edit[], first: Edit | undefined, end: Edit | undefined, vanished: boolean): Promise<void> {
    for (const edit of first ? all.slice(all.indexOf(first), end && all.indexOf(end)) : []) {
      if (edit.status === 'running' || (edit.vanished ?? false) === vanished) continue;
      await this.journal.save(Object.assign(edit, { vanished: vanished || undefined }));
    }
  }
}
