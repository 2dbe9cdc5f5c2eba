import type { EditSummary, FailureData, Principal } from '@lodewright/contracts';
import { type Box, overlapOf, type Placement, type Point, type Region } from '@lodewright/minecraft';
import type { CellMask } from './cell-mask.ts';
import type { Slot } from './saved-area.ts';

/** One region of an edit, and where its copies are. */
export interface Part extends Region {
  /** The region with a margin, within the world's height. This is what was copied. */
  saved: Box;
  slot: Slot;
}

/** With its data as SNBT. */
export interface StoredEntity {
  id: string;
  at: Point;
  data: string;
}

/** A record of the journal, stored as JSON. */
export interface Edit {
  id: string;
  /** Counts up from 1. It is 0 until the edit is in the journal. */
  sequence: number;
  /** Its place among the journal's records. Without it, that follows from `sequence`. */
  record?: number;
  tool: EditSummary['tool'];
  status: EditSummary['status'];
  at: string;
  context: string;
  principal: Principal;
  regions: Region[];
  parts: Part[];
  blocks: number;
  /** Unknown for a `clone` and an undo. */
  placement?: Placement;
  /** Which cells are its build. Unknown for a command, and for a fill with `replace`. */
  cells?: CellMask;
  /** What it moved, or changed where it stood. */
  source?: { editId?: string; isMoved: boolean; cells: CellMask };
  /** How many item frames and the like it placed, and those that it took away. */
  entities?: { added: number; removed: StoredEntity[] };
  /** How many blocks became different. */
  changed?: number;
  /** How many items a `destroy` spilled, and the filled containers among what it broke. */
  drops?: { count: number; containers: (Point & { dimension: string })[] };
  /** How many later changes an undo left alone. */
  spared?: number;
  /** The edit that an undo took back. */
  undoes?: string;
  /** The first of a chain of edit, undo, undo of that undo, and so on. */
  root: string;
  /** `before`: the world may have changed since. `both`: there is also a copy of what the edit left. */
  copies: 'none' | 'before' | 'both';
  /** It ran with no copy, since its place could not be resolved. */
  ranUnsaved?: true;
  expired?: true;
  /** The world was restored to a time before it. */
  vanished?: true;
  notes: string[];
  error?: FailureData;
}

export function regionsOverlap(a: readonly Region[], b: readonly Region[]): boolean {
  return a.some((one) => b.some((other) => one.dimension === other.dimension && overlapOf(one.box, other.box)));
}

/** An undo that was cut off does not count: its edit still stands, and is undone again. */
export function tookEffect(edit: Edit): boolean {
  if (edit.vanished) return false;
  return edit.undoes === undefined ? edit.copies !== 'none' || edit.ranUnsaved === true : edit.status === 'done';
}

/** The ids of the edits that have been taken back. Each later link of a chain reverses the one before it. */
export function undoneAmong(edits: readonly Edit[]): Set<string> {
  const undone = new Set<string>();
  const reversed = new Set<string>();
  for (const edit of edits.filter(tookEffect).reverse()) {
    if (reversed.delete(edit.root)) undone.add(edit.id);
    else reversed.add(edit.root);
  }
  return undone;
}

/** The later edits whose work an undo of `target` would overwrite, newest first. Pairs that cancel out are left out. */
export function editsOver(target: Edit, regions: readonly Region[], edits: readonly Edit[]): Edit[] {
  const standing = new Map<string, Edit>();
  for (const edit of edits) {
    if (edit.sequence <= target.sequence || edit.root === target.root || !tookEffect(edit)) continue;
    if (!standing.delete(edit.root)) standing.set(edit.root, edit);
  }
  return [...standing.values()].filter((edit) => regionsOverlap(edit.regions, regions)).reverse();
}

/** What to undo, newest first, for the world to be as if a run or session had made no edit. */
export function standingEditsOf(context: string, edits: readonly Edit[]): Edit[] {
  const undone = undoneAmong(edits);
  const firstOfChain = new Map<string, Edit>();
  for (const edit of edits)
    if (edit.context === context && tookEffect(edit) && !firstOfChain.has(edit.root)) firstOfChain.set(edit.root, edit);
  return [...firstOfChain.values()].filter(({ id }) => !undone.has(id)).reverse();
}

/** Where an edit stands, with the blocks that it set there. Those of a `clone` are not known. */
export interface StandingWork extends Region {
  by: Principal['id'];
  ids?: string[];
}

export function standingWorkOf(edits: readonly Edit[]): StandingWork[] {
  const undone = undoneAmong(edits);
  return edits
    .filter((edit) => !edit.undoes && tookEffect(edit) && !undone.has(edit.id))
    .flatMap(({ regions, placement, principal }) =>
      regions.map((region) => ({ ...region, by: principal.id, ids: placement?.ids })),
    );
}

export function undoStateOf(edit: Edit, undone: ReadonlySet<string>): EditSummary['undoState'] {
  if (undone.has(edit.id)) return 'undone';
  if (edit.status === 'running') return 'ready';
  if (edit.vanished) return 'expired';
  if (edit.copies === 'none' || !tookEffect(edit)) return 'not_saved';
  return edit.expired ? 'expired' : 'ready';
}
