import { Failure } from '@lodewright/contracts';
import type { Box, Region } from '@lodewright/minecraft';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { Edit, Part } from './edit.ts';
import { isInside, nextSlot, savedAreaOf, slotsOverlap } from './saved-area.ts';
import { Stored } from './stored.ts';

/** Room for a script's 2,000 edits, their undo, and the undo of that. */
export const JOURNAL_LENGTH = 10_000;

const INTERRUPTED = {
  code: 'interrupted',
  message: 'mc-connector stopped during this edit. Undo it, or run it again.',
};

const keyOf = ({ sequence }: Edit): string => `edits.${sequence % JOURNAL_LENGTH}`;

/** The newest edits, and who holds which part of the saved area. */
@Injectable()
export class Journal {
  private loading?: Promise<Edit[]>;

  constructor(
    private readonly stored: Stored,
    private readonly settings: SettingsStore,
  ) {}

  get area(): Box {
    return savedAreaOf(this.settings.current.undo);
  }

  /** Oldest first. */
  all(): Promise<Edit[]> {
    return (this.loading ??= this.load().catch((error: unknown) => {
      this.loading = undefined;
      throw error;
    }));
  }

  async save(edit: Edit): Promise<void> {
    await this.stored.put(keyOf(edit), edit);
  }

  /** Removes the edits of a context, and returns them. */
  async forget(context: string): Promise<Edit[]> {
    const edits = await this.all();
    const own = edits.filter((edit) => edit.context === context);
    for (const edit of own) {
      await this.stored.delete(keyOf(edit));
      edits.splice(edits.indexOf(edit), 1);
    }
    return own;
  }

  /** Stores an edit with room for its copies. The oldest edits expire to make it, but none in use or `spared`. */
  async enter(edit: Edit, toSave: (Region & { saved: Box })[], spared: readonly Edit[] = []): Promise<void> {
    const edits = await this.all();
    const inUse = new Set(edits.flatMap(({ id, status, undoes }) => (status === 'running' ? [id, undoes] : [])));
    const kept = new Set([...spared, ...edits.filter(({ id }) => inUse.has(id))]);
    const parts: Part[] = [];
    const expiring = new Set<Edit>();
    for (const region of toSave) {
      const isHere = ({ dimension }: Part): boolean => dimension === region.dimension;
      const last =
        parts.findLast(isHere) ?? edits.findLast((other) => other.parts.some(isHere))?.parts.findLast(isHere);
      const taken = [...[...kept].flatMap((other) => (other.expired ? [] : other.parts)), ...parts].filter(isHere);
      const slot = nextSlot(
        this.area,
        last?.slot,
        region.saved,
        taken.map((part) => part.slot),
      );
      if (!slot)
        throw new Failure(
          'no_room',
          'The saved area has no room for a copy, so nothing ran. Edit a smaller region, or raise undo.side-chunks.',
        );
      parts.push({ ...region, slot });
      const live = edits.filter((other) => !other.expired && !kept.has(other) && other.parts.some(isHere));
      const newest = live.findLastIndex((other) =>
        other.parts.some((part) => isHere(part) && slotsOverlap(part.slot, slot)),
      );
      for (const other of live.slice(0, newest + 1)) expiring.add(other);
    }
    Object.assign(edit, { parts, sequence: (edits.at(-1)?.sequence ?? 0) + 1 });
    for (const other of expiring) other.expired = true;
    edits.splice(0, edits.push(edit) - JOURNAL_LENGTH);
    await Promise.all([...expiring].filter((other) => edits.includes(other)).map((other) => this.save(other)));
    await this.save(edit);
  }

  /** Commands are kept out of the present area only, so a copy that a change of settings left outside is not trusted. */
  isOutsideArea(edit: Edit): boolean {
    return edit.parts.some(({ slot }) => !isInside(slot, this.area));
  }

  private async load(): Promise<Edit[]> {
    return (await this.stored.all<Edit>('edits.*'))
      .sort((a, b) => a.sequence - b.sequence)
      .map((edit) => (edit.status === 'running' ? { ...edit, status: 'interrupted', error: INTERRUPTED } : edit));
  }
}
