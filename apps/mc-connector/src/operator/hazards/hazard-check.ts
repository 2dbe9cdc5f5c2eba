import { Failure, type Principal } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../../game/players/standing.ts';
import type { Work } from '../edits/edit-runner.ts';
import { SavedAreaClaim } from '../edits/saved-area-claim.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import type { Change, Hazard } from './change.ts';
import { type Assessment, Hazards } from './hazards.ts';

const LISTED = 5;

export function listOf(hazards: Hazard[]): string {
  const more = hazards.length > LISTED ? [`and ${hazards.length - LISTED} more`] : [];
  return [...hazards.slice(0, LISTED).map(({ what }) => what), ...more].join('; ');
}

/** Why the edit may not run. Force is for operators alone. */
export function refusalOf(hazards: Hazard[], principal: Principal, force: boolean): Failure | undefined {
  if (hazards.length === 0 || (force && isOperator(principal))) return undefined;
  return isOperator(principal)
    ? new Failure('needs_force', `It would ${listOf(hazards)}. Choose another place, or pass force if that is meant.`)
    : new Failure('refused', `It would ${listOf(hazards)}. Choose another place.`);
}

/** Lets an edit run only if it destroys nothing, or is forced to. */
@Injectable()
export class HazardCheck {
  constructor(
    private readonly hazards: Hazards,
    private readonly holds: ChunkHolds,
    private readonly claim: SavedAreaClaim,
  ) {}

  /** For an edit that is not to run now. */
  async preview(changes: Change[], principal: Principal, signal?: AbortSignal): Promise<Assessment> {
    const holder = {};
    try {
      await this.holds.hold(holder, changes, signal);
      for (const change of changes) await this.claim.require(change);
      return await this.hazards.of(changes, principal, signal);
    } finally {
      this.holds.release(holder);
    }
  }

  /** Throws, or notes in the edit what it is forced over. */
  async require(work: Work, changes: Change[], force: boolean): Promise<Hazard[]> {
    const { edit, progress, controller } = work;
    progress.step = 'looking for what it would destroy';
    const { hazards, notes } = await this.hazards.of(changes, edit.principal, controller.signal);
    const refusal = refusalOf(hazards, edit.principal, force);
    if (refusal) throw refusal;
    edit.notes.push(...notes, ...(hazards.length > 0 ? [`It was forced to ${listOf(hazards)}.`] : []));
    return hazards;
  }
}
