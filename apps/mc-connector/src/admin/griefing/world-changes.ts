import { boxBetween, overlapOf, type Region, Structure } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { OVERWORLD, parseTime, type ToolInput, type ToolOutput, worldChanges } from '@lodewright/tools';
import type { ItemCounts } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { failAsUnreadable } from '../../game/data/world-folders.ts';
import { Registries } from '../../game/registries/registries.ts';
import { grow } from '../../operator/commands/pieces.ts';
import { regionsOverlap, tookEffect } from '../../operator/journal/edit.ts';
import { Journal } from '../../operator/journal/journal.ts';
import { Painter } from '../../operator/pictures/painter.ts';
import { shownName } from '../../game/players/players.ts';
import { SnapshotLibrary } from '../snapshots/snapshot-library.ts';
import { vouchForHolder } from '../world/holder-type.ts';
import { Comparer } from './comparer.ts';
import { type Differences, differencesOf, tally } from './differences.ts';
import type { SavedBox } from './saved-box.ts';
import { suspectsAmong } from './suspects.ts';
import { Trails } from './trails.ts';

type Report = ToolOutput<typeof worldChanges>;

const LISTED = { blocks: 30, items: 30, containers: 20, edits: 5 };
const PICTURE_MARGIN = 4;

/** The place as it is now, cut off above the changes, which are in colours. */
function marked({ blocks }: SavedBox, { changes, containers }: Differences, bounds: Region['box']): Structure {
  const wide = grow(bounds, PICTURE_MARGIN);
  const picture = new Structure(overlapOf(blocks.box, { ...wide, max: { ...wide.max, y: bounds.max.y } }) ?? bounds);
  const numbers = [0, ...blocks.palette.map((state) => picture.numberOf(state))];
  picture.cells.forEach((_, index) => {
    picture.cells[index] = numbers[blocks.cells[blocks.indexOf(picture.pointOf(index))] ?? 0] ?? 0;
  });
  const [red, green, yellow] = ['red', 'lime', 'yellow'].map((colour) =>
    picture.numberOf({ id: `minecraft:${colour}_concrete`, properties: {} }),
  );
  for (const point of containers) picture.cells[picture.indexOf(point)] = yellow ?? 0;
  for (const { at, broken } of changes) picture.cells[picture.indexOf(at)] = (broken ? red : green) ?? 0;
  return picture;
}

@Injectable()
export class WorldChanges {
  constructor(
    private readonly comparer: Comparer,
    private readonly journal: Journal,
    private readonly library: SnapshotLibrary,
    private readonly painter: Painter,
    private readonly registries: Registries,
    private readonly trails: Trails,
  ) {}

  @Tool(worldChanges)
  async report({
    from,
    to,
    dimension = OVERWORLD,
    since,
    picture,
    ...input
  }: ToolInput<typeof worldChanges>): Promise<Report> {
    const { snapshot, before, after, notes } = await this.comparer.read(
      { dimension, box: boxBetween(from, to) },
      (notes) =>
        input.snapshot ? this.library.named(input.snapshot) : this.library.at(parseTime(since ?? '0s'), notes),
    );
    const differences = differencesOf(before, after);
    const { changes, bounds, unknown } = differences;
    const { id, at } = snapshot.summary;
    if (unknown > 0) notes.push(`${unknown} blocks are in land that one of the two has not saved, and are left out.`);

    const [broken, placed] = [await this.blocks(differences, 'broken'), await this.blocks(differences, 'placed')];
    const taken = await this.items(differences.taken);
    const containers = await Promise.all(
      differences.containers.slice(0, LISTED.containers).map(async (container) => ({
        ...container,
        type: await vouchForHolder(this.registries, container.type),
        taken: await this.items(container.taken),
      })),
    );
    const found = { snapshot: { id, at }, changed: changes.length, broken, placed, taken, containers, notes };
    if (!bounds) {
      notes.push(
        'No block or container there differs from that snapshot, except by nature. Animals, item frames and other entities are not compared. For earlier damage, give an earlier since.',
      );
      return { ...found, suspects: [] };
    }

    const place = { dimension, box: bounds };
    const countsOf = (rows: Report['broken']): Map<string, number> =>
      new Map(rows.map(({ block, count }) => [block, count]));
    const suspects = suspectsAmong(await this.trails.since(snapshot, place, notes).catch(failAsUnreadable), {
      broken: countsOf(broken),
      placed: countsOf(placed),
      taken: new Map(taken.map((item) => [item.id, item.count])),
    });
    notes.push(
      ...(await this.ownEdits(place, at)),
      'This is evidence and not proof. Positions are samples, statistics count the whole world, and mobs, fire and hoppers change things too.',
    );
    const png = picture ? await this.painter.draw(marked(after, differences, bounds)) : undefined;
    return { ...found, bounds: { from: bounds.min, to: bounds.max }, suspects, png };
  }

  private blocks({ changes }: Differences, side: 'broken' | 'placed'): Promise<Report['broken']> {
    const rows = tally(changes, side).slice(0, LISTED.blocks);
    return Promise.all(
      rows.map(async (row) => ({ ...row, block: await this.registries.vouchFor('block', row.block) })),
    );
  }

  private items(counts: ItemCounts): Promise<Report['taken']> {
    const rows = [...counts].sort(([, a], [, b]) => b - a).slice(0, LISTED.items);
    return Promise.all(rows.map(async ([id, count]) => ({ id: await this.registries.vouchFor('item', id), count })));
  }

  /** Or a player would be blamed for the agent's work. */
  private async ownEdits(place: Region, since: string): Promise<string[]> {
    return (await this.journal.all())
      .filter((edit) => edit.at >= since && tookEffect(edit) && regionsOverlap(edit.regions, [place]))
      .slice(-LISTED.edits)
      .map(
        ({ id, tool, at, principal }) =>
          `Lodewright itself edited there at ${at}, for ${shownName(principal.name)}: ${tool} ${id}.`,
      );
  }
}
