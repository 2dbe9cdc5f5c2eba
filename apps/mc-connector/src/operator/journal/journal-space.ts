import type { Principal } from '@lodewright/contracts';
import type { Box, Region } from '@lodewright/minecraft';
import { isOperator } from '../../game/players/standing.ts';
import { type Edit, type Part, tookEffect, undoneAmong } from './edit.ts';
import { nextSlot, slotsOverlap } from './saved-area.ts';

export const PROTECTED_DAYS = 7;
const DAY_MS = 86_400_000;

export type ToSave = Region & { saved: Box };

export interface Room {
  parts: Part[];
  /** The edits whose copies lie there. */
  displaced: Edit[];
}

const hasCopy = (edit: Edit): boolean => !edit.expired && !edit.vanished && edit.parts.length > 0;

/** The edits that can still be undone, of the last days. */
export function recentAmong(edits: readonly Edit[], now: number): Edit[] {
  const undone = undoneAmong(edits);
  const since = new Date(now - PROTECTED_DAYS * DAY_MS).toISOString();
  return edits.filter((edit) => edit.at > since && hasCopy(edit) && tookEffect(edit) && !undone.has(edit.id));
}

/** A vote winner may not push out their own either, or they could make their grief last. */
export const isProtectedFrom = (principal: Principal, recent: Edit): boolean =>
  !isOperator(principal) || recent.principal.id !== principal.id;

/** The next places in the saved area that are clear of `kept`. Undefined if there are none. */
export function findRoom(area: Box, edits: readonly Edit[], toSave: ToSave[], kept: readonly Edit[]): Room | undefined {
  const parts: Part[] = [];
  for (const region of toSave) {
    const isHere = ({ dimension }: Part): boolean => dimension === region.dimension;
    const last = parts.findLast(isHere) ?? edits.findLast((other) => other.parts.some(isHere))?.parts.findLast(isHere);
    const taken = [...kept.filter(hasCopy).flatMap((other) => other.parts), ...parts].filter(isHere);
    const slot = nextSlot(
      area,
      last?.slot,
      region.saved,
      taken.map((part) => part.slot),
    );
    if (!slot) return undefined;
    parts.push({ ...region, slot });
  }
  const isTaken = (old: Part): boolean =>
    parts.some(({ dimension, slot }) => dimension === old.dimension && slotsOverlap(slot, old.slot));
  return { parts, displaced: edits.filter((edit) => !edit.expired && edit.parts.some(isTaken)) };
}
