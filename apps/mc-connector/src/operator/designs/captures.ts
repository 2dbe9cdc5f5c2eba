import { Failure } from '@lodewright/contracts';
import {
  type Box,
  boxAround,
  boxBetween,
  boxHolds,
  cellOfEntity,
  checkStructureSize,
  type CompoundTag,
  parseSnbt,
  type Point,
  printPoint,
  type Region,
  type Structure,
} from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { blockEntityOf, ownData } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { EditRunner } from '../edits/edit-runner.ts';
import { EditViews } from '../edits/edit-views.ts';
import { NearbyEntities } from '../hazards/nearby-entities.ts';
import { testOfMask } from '../journal/cell-mask.ts';
import { ChunkHolds } from '../journal/chunk-holds.ts';
import { type Edit, tookEffect, undoneAmong } from '../journal/edit.ts';
import { WorldSaves } from '../journal/world-saves.ts';
import { BlockReader } from '../scans/block-reader.ts';
import { Decorations, type FoundEntity, withoutOwnTags } from '../scans/decorations.ts';
import { CellProbe } from '../undo/cell-probe.ts';
import { readByCommands } from './command-reading.ts';

/** The tool's caller waits 53 s. */
const READING_MS = 40_000;

export interface Selection {
  editId?: string;
  from?: Point;
  to?: Point;
  dimension?: string;
}

/** A part of the world as it is now. */
export interface Capture {
  dimension: string;
  structure: Structure;
  /** The originals of the structure's entities. */
  entities: FoundEntity[];
  /** The edit whose build it is. */
  edit?: Edit;
  /** The server is paused, so it showed no entities. */
  isBlind: boolean;
}

/** Reads a box or one edit's build out of the world, with what its blocks hold and what hangs on them. */
@Injectable()
export class Captures {
  constructor(
    private readonly views: EditViews,
    private readonly runner: EditRunner,
    private readonly holds: ChunkHolds,
    private readonly heights: WorldHeights,
    private readonly saves: WorldSaves,
    private readonly sight: BlockReader,
    private readonly commands: BlockCommands,
    private readonly table: BlockTable,
    private readonly known: ServerBlocks,
    private readonly nearby: NearbyEntities,
    private readonly decorations: Decorations,
  ) {}

  /** Throws a BlueprintError if it is too large. */
  async of({ editId, from, to, dimension: given = OVERWORLD }: Selection): Promise<Capture> {
    const deadline = performance.now() + READING_MS;
    const edit = editId === undefined ? undefined : await this.standing(editId);
    const dimension = edit?.regions[0]?.dimension ?? given;
    const box = edit ? (edit.cells?.box ?? placesOf(edit).reduce(boxAround)) : boxBetween(from as Point, to as Point);
    const region = { dimension, box };
    checkStructureSize(box);
    this.runner.requireClearOfSavedArea([region]);
    const isWanted = edit?.cells
      ? testOfMask(edit.cells)
      : (point: Point) => !edit || placesOf(edit).some((each) => boxHolds(each, point));
    const holder = {};
    try {
      await this.holds.hold(holder, [region]);
      await this.heights.require(region);
      const seen = await this.blocksOf(region, isWanted, deadline);
      // A fill with `replace` is known only by its box and its block.
      const ids = edit && !edit.cells ? edit.placement?.ids : undefined;
      const structure = seen.map(({ state }) => (ids?.includes(state.id) === false ? undefined : state));
      await this.addData(dimension, structure, deadline);
      await this.nearby.awaitEntities(region);
      const { isBlind } = this.nearby;
      const own = edit?.entities?.added ? await this.decorations.placedBy(dimension, edit.id) : [];
      const entities = (await this.decorations.within(dimension, box)).filter(
        (entity) => structure.at(cellOfEntity(entity)) ?? own.some(({ uuid }) => uuid === entity.uuid),
      );
      structure.entities = entities.map(withoutOwnTags);
      return { dimension, structure, entities, edit, isBlind };
    } finally {
      this.holds.release(holder);
    }
  }

  /** Undefined if it has none. */
  async dataAt(dimension: string, point: Point): Promise<CompoundTag | undefined> {
    const reply = await this.commands.run(
      dimension,
      `data get block ${printPoint(point)}`,
      /^[-\d, ]+ has the following block data: |^The target block is not/,
    );
    const text = /^[-\d, ]+ has the following block data: (.*)/s.exec(reply)?.[1];
    return text === undefined ? undefined : ownData(parseSnbt(text));
  }

  private async standing(id: string): Promise<Edit> {
    const [edit, edits] = [await this.views.find(id), await this.views.all()];
    const undone = undoneAmong(edits);
    const move = edits.find(
      (other) => other.source?.editId === id && other.source.isMoved && tookEffect(other) && !undone.has(other.id),
    );
    if (edit.status === 'running')
      throw new Failure('busy', 'That edit is still running. Wait for it with edit_status.');
    if (edit.undoes)
      throw new Failure('invalid_input', 'That edit is an undo. Give the id of a build, or from and to.');
    if (move) throw new Failure('conflict', `That build has been moved since. It is now the edit ${move.id}.`);
    if (undone.has(id) || !tookEffect(edit) || edit.regions.length === 0)
      throw new Failure(
        'not_found',
        'Nothing of that edit is in the world: it was undone, or changed nothing. Give another, or from and to.',
      );
    return edit;
  }

  /** From a fresh save. The bot's view may lag, and anti-xray falsifies it, so commands confirm what that shows. */
  private async blocksOf(region: Region, isWanted: (point: Point) => boolean, deadline: number): Promise<Structure> {
    const { dimension } = region;
    this.saves.edited([region]);
    const { seen } = await this.sight.lookInFiles(region);
    if (!seen.cells.includes(0) && this.saves.isCurrent(region)) {
      for (let index = 0; index < seen.cells.length; index++) if (!isWanted(seen.pointOf(index))) seen.cells[index] = 0;
      return seen;
    }
    const { commands } = this;
    const [hints, blocks] = [(await this.sight.look(region, false)).seen, await this.table.get()];
    await commands.readLimit();
    const probe = new CellProbe(commands, this.known, dimension);
    return readByCommands({ dimension, hints, isWanted, commands, probe, blocks, deadline });
  }

  private async addData(dimension: string, structure: Structure, deadline: number): Promise<void> {
    const holds = [false, ...structure.palette.map(({ id }) => blockEntityOf(id) !== undefined)];
    for (let index = 0; index < structure.cells.length; index++) {
      const cell = structure.cells[index] ?? 0;
      const state = holds[cell] && structure.palette[cell - 1];
      if (!state) continue;
      if (performance.now() > deadline)
        throw new Failure('too_large', 'Reading its containers and signs takes too long. Take a smaller part.');
      const data = await this.dataAt(dimension, structure.pointOf(index));
      if (data) structure.set(structure.pointOf(index), { ...state, data });
      // Most of a mod's blocks have none.
      else holds[cell] = false;
    }
  }
}

/** Of a `clone`, the first region is where it copied to. */
const placesOf = ({ regions, placement }: Edit): Box[] =>
  (placement ? regions : regions.slice(0, 1)).map(({ box }) => box);
