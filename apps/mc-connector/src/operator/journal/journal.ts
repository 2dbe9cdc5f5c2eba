import { Failure, type Principal } from '@lodewright/contracts';
import type { Box } from '@lodewright/minecraft';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../../game/players/standing.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import type { Edit } from './edit.ts';
import { findRoom, isProtectedFrom, PROTECTED_DAYS, recentAmong, type Room, type ToSave } from './journal-space.ts';
import { isInside, savedAreaOf } from './saved-area.ts';

/** Room for a script's 2,000 edits, their undo, and the undo of that. */
export const JOURNAL_LENGTH = 10_000;

const INTERRUPTED = {
  code: 'interrupted',
  message: 'mc-connector stopped during this edit. Undo it, or run it again.',
};

export interface Entry {
  /** Edits whose copies must not expire to make room for this one's. */
  spares?: Edit[];
  force?: boolean;
}

const recordOf = ({ record, sequence }: Edit): number => record ?? sequence % JOURNAL_LENGTH;
const keyOf = (edit: Edit): string => `edits.${recordOf(edit)}`;

function noRoom(principal: Principal, isTaken: boolean): Failure {
  const lead = 'The saved area has no room for a copy, so nothing ran.';
  if (!isTaken) return new Failure('no_room', `${lead} Edit a smaller region, or raise undo.side-chunks.`);
  const cause = `${lead} It is full of edits of the last ${PROTECTED_DAYS} days, which could then not be undone.`;
  return isOperator(principal)
    ? new Failure('needs_force', `${cause} Raise undo.side-chunks, or pass force to let other people's expire.`)
    : new Failure('refused', `${cause} Edit a smaller region.`);
}

/** The newest edits, and who holds which part of the saved area. */
@Injectable()
export class Journal {
  private loading?: Promise<Edit[]>;

  constructor(
    private readonly stored: KeyValueStore,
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

  /**
   * Stores an edit with room for its copies. Old edits expire to make it, but none in use, and without `force` none that
   * is protected. An undo that finds no room goes without a copy.
   */
  async enter(edit: Edit, toSave: ToSave[], { spares = [], force = false }: Entry = {}): Promise<void> {
    const edits = await this.all();
    const recent = recentAmong(edits, Date.now());
    const room = this.roomFor(edits, recent, edit.principal, toSave, spares);
    const isNeeded = toSave.length > 0 && edit.undoes === undefined;
    const granted = room.free ?? (force && isNeeded && isOperator(edit.principal) ? room.forced : undefined);
    if (!granted && isNeeded) throw noRoom(edit.principal, room.forced !== undefined);
    const { parts, displaced, oldest } = granted ?? { parts: [], displaced: [], oldest: room.withoutCopies?.oldest };
    if (edit.undoes && parts.length === 0 && toSave.length > 0)
      edit.notes.push('The saved area is full, so this undo cannot itself be undone.');
    // A full journal that may forget nothing leaves out a failure, but takes an undo.
    const isFull = edits.length >= JOURNAL_LENGTH && !oldest;
    if (isFull && !(edit.undoes && toSave.length > 0)) return;

    const lost = recent.filter((other) => other === oldest || displaced.includes(other)).length;
    if (lost > 0)
      edit.notes.push(`The room for copies is used up, so ${lost} of the last week's edits can no longer be undone.`);
    const used = new Set(edits.map(recordOf));
    let record = oldest ? recordOf(oldest) : 0;
    while (!oldest && used.has(record)) record++;
    Object.assign(edit, { parts, record, sequence: (edits.at(-1)?.sequence ?? 0) + 1 });
    if (oldest) edits.splice(edits.indexOf(oldest), 1);
    edits.push(edit);
    for (const other of displaced) other.expired = true;
    await Promise.all(displaced.filter((other) => other !== oldest).map((other) => this.save(other)));
    await this.save(edit);
  }

  /** How many protected edits would expire if this one were forced. */
  async countPushedOut(principal: Principal, toSave: ToSave[]): Promise<number> {
    const edits = await this.all();
    const recent = recentAmong(edits, Date.now());
    const { free, forced } = this.roomFor(edits, recent, principal, toSave, []);
    const isLost = (edit: Edit): boolean => edit === forced?.oldest || (forced?.displaced.includes(edit) ?? false);
    return free ? 0 : recent.filter((edit) => isLost(edit) && isProtectedFrom(principal, edit)).length;
  }

  /** `oldest` is the record that a full journal forgets. */
  private roomFor(
    edits: Edit[],
    recent: Edit[],
    principal: Principal,
    toSave: ToSave[],
    spares: readonly Edit[],
  ): Partial<Record<'free' | 'forced' | 'withoutCopies', Room & { oldest?: Edit }>> {
    const busy = new Set(edits.flatMap(({ id, status, undoes }) => (status === 'running' ? [id, undoes] : [])));
    const inUse = [...spares, ...edits.filter(({ id }) => busy.has(id))];
    const guarded = [...inUse, ...recent.filter((edit) => isProtectedFrom(principal, edit))];
    const around = (kept: Edit[], regions: ToSave[]): (Room & { oldest?: Edit }) | undefined => {
      const room = findRoom(this.area, edits, regions, kept);
      if (!room || edits.length < JOURNAL_LENGTH) return room;
      const keep = new Set(kept);
      const oldest = edits.find((edit) => !keep.has(edit));
      return oldest && { ...room, oldest };
    };
    const free = around(guarded, toSave);
    return free ? { free } : { forced: around(inUse, toSave), withoutCopies: around(guarded, []) };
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
