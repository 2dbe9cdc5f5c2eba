import { OVERWORLD } from '@lodewright/tools';
import { type IndexedChunk, WorldIndex } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { WorldFolders } from '../../game/data/world-folders.ts';
import { BlockCommands } from '../../operator/commands/block-commands.ts';
import { waitAtMost } from '../../operator/edits/edit-runner.ts';
import { Journal } from '../../operator/journal/journal.ts';
import { SavingPause } from './saving-pause.ts';

export interface WorldContents {
  chunks: Iterable<IndexedChunk>;
  isComplete: boolean;
  notes: string[];
}

/** The world as the server has saved it. */
@Injectable()
export class SavedWorld {
  private readonly index = new WorldIndex();
  private running: Promise<unknown> = Promise.resolve();
  /** The refresh that has not begun yet, which all who ask meanwhile share. */
  private next?: Promise<void>;

  constructor(
    private readonly commands: BlockCommands,
    private readonly folders: WorldFolders,
    private readonly journal: Journal,
    private readonly pause: SavingPause,
  ) {}

  /** Has the server bring its files up to date. With `flush` it answers once they are. Returns a note if it did not. */
  async save({ flush }: { flush: boolean }): Promise<string[]> {
    if (this.pause.isHeld) return ['A snapshot is being taken, so the saved world is as it was when that began.'];
    try {
      // At the pace of edits, so that a loop of questions leaves the game its share.
      await this.commands.run(OVERWORLD, flush ? 'save-all flush' : 'save-all', /Saved the game/);
      return [];
    } catch {
      return ['The server did not save when asked, so its files may lag behind the game.'];
    }
  }

  /** Undefined with no folder. A reading that outlasts the wait goes on, for the next call. */
  async contents(waitSeconds: number): Promise<WorldContents | undefined> {
    const layout = await this.folders.layout();
    if (!layout) return undefined;
    const refresh = (this.next ??= this.running.then(() => {
      this.next = undefined;
      return this.index.refresh(layout.regions);
    }));
    this.running = refresh.catch(() => undefined);
    let isComplete = false;
    await waitAtMost(
      waitSeconds,
      refresh.then(() => (isComplete = true)),
    );
    const { done, total } = this.index.progress;
    const rest = `Only ${done} of the world's ${total} region files have been read so far, the newest first. Ask again.`;
    return { chunks: this.playedChunks(), isComplete, notes: [...this.index.gaps, ...(isComplete ? [] : [rest])] };
  }

  /** Without the undo's copies, whose chests nobody can open. */
  private *playedChunks(): Generator<IndexedChunk> {
    const { min, max } = this.journal.area;
    for (const chunk of this.index.chunks())
      if (chunk.x < min.x >> 4 || chunk.x > max.x >> 4 || chunk.z < min.z >> 4 || chunk.z > max.z >> 4) yield chunk;
  }
}
