import { Failure } from '@lodewright/contracts';
import {
  type BlockState,
  boxHolds,
  hasTwoHalves,
  isAir,
  mergeFills,
  overlapOf,
  type Point,
  printBox,
  printPoint,
  printSnbt,
  Structure,
  tagAt,
} from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { BlockCommands, FILLED } from '../commands/block-commands.ts';
import { Captures } from '../designs/captures.ts';
import type { Design } from '../designs/design.ts';
import type { Work } from '../edits/edit-runner.ts';
import { testOfMask } from '../journal/cell-mask.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import type { Edit } from '../journal/edit.ts';
import { Journal } from '../journal/journal.ts';
import { footprintOf } from '../journal/saved-area.ts';
import { Snapshots } from '../journal/snapshots.ts';
import { Decorations } from '../scans/decorations.ts';
import { toStored } from '../undo/entity-undo.ts';

type Source = NonNullable<Design['source']>;

/** Any block will do: it only marks cells. */
const MARK: BlockState = { id: 'minecraft:stone', properties: {} };
const CONTENTS = ['Items', 'Book', 'RecordItem', 'item'];

/** These go without a drop once their other half has gone, where the other half would drop. */
const goesLast = ({ id, properties }: BlockState): boolean =>
  properties.half === 'upper' || id.endsWith(':piston_head');

/** Takes a build out of the world, for an edit that moves it or changes it where it stands. */
@Injectable()
export class SourceRemoval {
  constructor(
    private readonly commands: BlockCommands,
    private readonly captures: Captures,
    private readonly decorations: Decorations,
    private readonly journal: Journal,
    private readonly holds: ChunkHolds,
    private readonly snapshots: Snapshots,
  ) {}

  /** The edits whose copies hold what stood there before: the build's own, and those that it was made from. */
  async forebearsOf(source: Source | undefined): Promise<Edit[]> {
    const [edits, chain] = [await this.journal.all(), [] as Edit[]];
    for (let edit = source?.edit; edit; edit = edits.find(({ id }) => id === chain.at(-1)?.source?.editId))
      chain.push(edit);
    return chain;
  }

  /** Throws before it changes anything if a container has changed since it was read. */
  async run(work: Work, { dimension, structure, source }: Design): Promise<void> {
    if (!source) return;
    const { edit, progress, controller } = work;
    progress.step = 'taking it from its place';
    // In place, only doors and the like must go first: one half would break the other as it changes.
    const taken = source.isMoved
      ? source.structure
      : cellsOf(source.structure, (at, state) => hasTwoHalves(state) && !!structure.at(at));
    await this.requireUnchanged(
      work,
      source.isMoved ? taken : cellsOf(source.structure, (at) => !!structure.at(at)),
      dimension,
    );
    if (source.isMoved && source.entities.length > 0) {
      edit.entities = { added: edit.entities?.added ?? 0, removed: toStored(source.entities) ?? [] };
      await this.journal.save(edit);
      for (const entity of source.entities) await this.decorations.remove(entity);
    }
    const fills = mergeFills(
      taken.map(({ state }) => ({ ...state, data: undefined })),
      this.commands.limit,
    )
      .reverse()
      .sort((a, b) => Number(goesLast(a.block)) - Number(goesLast(b.block)));
    // A door must not outlast its floor, nor a tall plant its soil.
    const rank = ({ block }: (typeof fills)[number]): number => Number(!hasTwoHalves(block));
    for (const { box, block } of fills.sort((a, b) => rank(a) - rank(b))) {
      controller.signal.throwIfAborted();
      if (!isAir(block)) await this.commands.run(dimension, `fill ${printBox(box)} air`, FILLED);
    }
    if (source.isMoved)
      await this.restoreGround(
        work,
        cellsOf(taken, (at) => !structure.at(at)),
        await this.forebearsOf(source),
      );
  }

  private async requireUnchanged({ edit }: Work, taken: Structure, dimension: string): Promise<void> {
    const contentsOf = (data: BlockState['data']): string =>
      CONTENTS.flatMap((key) => tagAt(data, key) ?? [])
        .map((tag) => printSnbt(tag))
        .join();
    const holds = [false, ...taken.palette.map(({ data }) => CONTENTS.some((key) => tagAt(data, key)))];
    for (let index = 0; index < taken.cells.length; index++) {
      const at = holds[taken.cells[index] ?? 0] && taken.pointOf(index);
      if (!at || contentsOf(taken.at(at)?.data) === contentsOf(await this.captures.dataAt(dimension, at))) continue;
      edit.copies = 'none';
      throw new Failure(
        'container_changed',
        `The container at ${printPoint(at)} changed while it was being read, so nothing was changed. Try again once nothing uses it.`,
      );
    }
  }

  /** Where a build stood on a hillside, the hillside comes back, and not a hole. */
  private async restoreGround(work: Work, emptied: Structure, [own, ...earlier]: Edit[]): Promise<void> {
    if (!own || emptied.palette.length === 0) return;
    const { signal } = work.controller;
    const wasTaken = own.source ? testOfMask(own.source.cells) : (): boolean => false;
    await this.holds.hold(
      work,
      own.parts.map(({ dimension, slot }) => ({ dimension, box: footprintOf(slot) })),
      signal,
    );
    let isKept = !own.expired && own.parts.length > 0 && !this.journal.isOutsideArea(own);
    for (const part of own.parts) isKept &&= await this.snapshots.hasLabel(own.id, part);
    if (!isKept) work.edit.notes.push('The copy of what stood there before the build has expired, so it leaves air.');
    const ground = cellsOf(emptied, (at) => !wasTaken(at) && own.parts.some(({ box }) => boxHolds(box, at))).map(
      () => MARK,
    );
    for (const { box } of isKept ? mergeFills(ground, this.commands.limit) : [])
      for (const part of own.parts) {
        const piece = overlapOf(box, part.box);
        if (piece) await this.snapshots.restore(part, piece, signal);
      }
    await this.restoreGround(work, cellsOf(emptied, wasTaken), earlier);
  }
}

function cellsOf(structure: Structure, test: (at: Point, state: BlockState) => boolean): Structure {
  const part = new Structure(structure.box);
  const numbers = new Uint16Array(structure.palette.length + 1);
  structure.cells.forEach((cell, index) => {
    const state = cell > 0 && structure.palette[cell - 1];
    if (state && test(structure.pointOf(index), state)) part.cells[index] = numbers[cell] ||= part.numberOf(state);
  });
  return part;
}
