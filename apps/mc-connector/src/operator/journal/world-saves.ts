import type { Region } from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { BlockCommands } from '../commands/block-commands.ts';
import { regionsOverlap } from './edit.ts';

const MAX_REMEMBERED = 1_000;

/** Keeps the region files from showing a place as it was before our own edits. A paused server never saves by itself. */
@Injectable()
export class WorldSaves {
  /** Edited since we last had the server save. Undefined once they are too many to tell. */
  private unsaved: Region[] | undefined = [];
  private saving: Promise<unknown> = Promise.resolve();

  constructor(private readonly commands: BlockCommands) {}

  edited(regions: Region[]): void {
    if (this.unsaved && this.unsaved.push(...regions) > MAX_REMEMBERED) this.unsaved = undefined;
  }

  /** False if the server has not saved since our last edit there. */
  isCurrent(region: Region): boolean {
    return this.unsaved !== undefined && !regionsOverlap(this.unsaved, [region]);
  }

  /** If the save fails, the files are read as they are, and their age tells. */
  async catchUp(region: Region): Promise<void> {
    if (!this.unsaved || regionsOverlap(this.unsaved, [region])) {
      this.unsaved = [];
      // At the pace of edits, so that a loop of editing and looking leaves the game its share.
      this.saving = this.commands.run(OVERWORLD, 'save-all flush', /^/).catch(() => (this.unsaved = undefined));
    }
    await this.saving;
  }
}
