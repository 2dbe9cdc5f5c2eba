import { deedDone, type HistoryEntry, playerOf } from '@lodewright/contracts';
import { Bus, inBackground, retryUnavailable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { EditRunner } from '../../operator/edits/edit-runner.ts';
import { type Edit, tookEffect } from '../../operator/journal/edit.ts';
import { ServerConfig } from '../../server/config/server-config.ts';

/** Puts what Lodewright itself does into history. */
@Injectable()
export class Deeds {
  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    runner: EditRunner,
  ) {
    runner.onEnd((edit) => tookEffect(edit) && this.recordEdit(edit));
  }

  record(deed: Omit<HistoryEntry, 'at' | 'proved'>): void {
    const entry = { ...deed, at: new Date().toISOString(), proved: true };
    inBackground(
      'add to history',
      retryUnavailable(() => this.bus.record(deedDone, this.config.serverId, entry.id, entry)),
    );
  }

  private recordEdit({ id, tool, status, blocks, principal, regions: [region] }: Edit): void {
    const middle = (axis: 'x' | 'y' | 'z'): number =>
      region ? Math.floor((region.box.min[axis] + region.box.max[axis]) / 2) : 0;
    const position = region && { x: middle('x'), y: middle('y'), z: middle('z'), dimension: region.dimension };
    const edit = { id, tool, status, blocks };
    this.record({ id, kind: 'edit', player: playerOf(principal), position, edit, by: principal.name });
  }
}
