import { Failure, parseInput } from '@lodewright/contracts';
import { type Box, boxBetween, boxHolds, type Point, Structure } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type BuildView, type Caller, OVERWORLD, restoreArea, type ToolInput } from '@lodewright/tools';
import { type ItemCounts, Losses } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { Registries } from '../../game/registries/registries.ts';
import { BuildTools } from '../../operator/building/build-tools.ts';
import { asInput, type Design } from '../../operator/designs/design.ts';
import { Designs } from '../../operator/designs/designs.ts';
import { ServerFit } from '../../operator/designs/server-fit.ts';
import { SnapshotLibrary } from '../snapshots/snapshot-library.ts';
import { Comparer } from './comparer.ts';
import { totalOf } from './differences.ts';
import { type Restoration, restorationOf } from './restoration.ts';

type Input = ToolInput<typeof restoreArea>;

const KINDS_TOLD = 10;

/** Puts a box back as a snapshot has it, by an edit like any other. */
@Injectable()
export class AreaRestorer {
  constructor(
    private readonly builds: BuildTools,
    private readonly comparer: Comparer,
    private readonly fit: ServerFit,
    private readonly library: SnapshotLibrary,
    private readonly registries: Registries,
    designs: Designs,
  ) {
    designs.others.set(restoreArea.name, (input) => this.design(parseInput(restoreArea.input, input)));
  }

  @Tool(restoreArea)
  restore(input: Input, caller: Caller): Promise<BuildView> {
    return this.builds.build('restore_area', () => this.design(input), input, caller);
  }

  private async design({ from, to, dimension = OVERWORLD, snapshot: reference, items }: Input): Promise<Design> {
    const box = boxBetween(from, to);
    const { snapshot, before, after, notes } = await this.comparer.read({ dimension, box }, () =>
      this.library.named(reference),
    );
    const { cells, refilled, copied } = restorationOf(before, after, items);
    if (cells.size === 0)
      throw new Failure(
        'unchanged',
        `That box is as the snapshot of ${snapshot.summary.at} has it. For earlier damage, use an earlier one.`,
      );

    const losses = new Losses();
    const structure = await asInput(
      'The box',
      async () => this.fit.admit(await this.upgraded(box, cells, losses), losses),
      'restored',
    );
    const report = await this.fit.report(losses);
    notes.push(
      `It goes back to the snapshot of ${snapshot.summary.at}.`,
      ...(await this.warningOf(copied)),
      ...report.notes,
    );
    const refills = (point: Point): boolean => boxHolds(box, point) && refilled.has(before.blocks.indexOf(point));
    return { dimension, structure, restores: { refills }, notes, leftOut: report.leftOut };
  }

  /** A chunk keeps the format of the version that last saved it, so one box can have several. */
  private async upgraded(box: Box, cells: Restoration['cells'], losses: Losses): Promise<Structure> {
    const [result, current] = [new Structure(box), await this.fit.dataVersion()];
    const older = new Map<number, Structure>();
    for (const [index, { state, dataVersion = current }] of cells) {
      const structure = dataVersion >= current ? result : (older.get(dataVersion) ?? new Structure(box));
      if (structure !== result) older.set(dataVersion, structure);
      structure.cells[index] = structure.numberOf(state);
    }
    for (const [dataVersion, structure] of older) {
      const { cells: upgraded, palette } = await this.fit.upgrade({ structure, dataVersion, losses });
      const numbers = [0, ...palette.map((state) => result.numberOf(state))];
      upgraded.forEach((cell, index) => (result.cells[index] ||= numbers[cell] ?? 0));
    }
    return result;
  }

  private async warningOf(copied: ItemCounts): Promise<string[]> {
    const blocks = 'Whoever picked up the broken blocks keeps them.';
    if (copied.size === 0) return [blocks];
    const most = [...copied].sort(([, a], [, b]) => b - a).slice(0, KINDS_TOLD);
    const told = await Promise.all(
      most.map(
        async ([id, count]) => `${count} ${(await this.registries.vouchFor('item', id)).replace(/^minecraft:/, '')}`,
      ),
    );
    const more = copied.size > KINDS_TOLD ? ` and ${copied.size - KINDS_TOLD} more kinds` : '';
    return [
      `It copies ${totalOf(copied)} items, which whoever took them still has: ${told.join(', ')}${more}. With items: false it copies none.`,
      blocks,
    ];
  }
}
