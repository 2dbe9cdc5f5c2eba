import { Failure, type InputOf, measureEdit, type OutputOf, parseInput, startBuild } from '@lodewright/contracts';
import {
  type Fill,
  mergeFills,
  type Placement,
  placementOf,
  printPoint,
  type Structure,
  volumeOf,
} from '@lodewright/minecraft';
import { Handles, Tool } from '@lodewright/service';
import {
  buildStructure,
  type BuildView,
  type Caller,
  fillBlocks,
  OVERWORLD,
  restoreArea,
  runConsoleCommand,
  type ToolInput,
  transformBlocks,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Registries } from '../../game/registries/registries.ts';
import { BlockCommands, countIn } from '../commands/block-commands.ts';
import type { Command } from '../commands/staged-data.ts';
import { sum } from '../commands/sum.ts';
import { WorldHeights } from '../commands/world-heights.ts';
import { ConsoleEdits } from '../console/console-edits.ts';
import { asInput, blocksSetBy, changesOfDesign, type Design } from '../designs/design.ts';
import { Designs } from '../designs/designs.ts';
import { type Asker, EditRunner, type Work } from '../edits/edit-runner.ts';
import { EditViews } from '../edits/edit-views.ts';
import { LandRights } from '../edits/land-rights.ts';
import { HazardCheck, listOf, refusalOf } from '../hazards/hazard-check.ts';
import { maskOf } from '../journal/cell-mask.ts';
import type { Edit } from '../journal/edit.ts';
import { Journal } from '../journal/journal.ts';
import { Decorations } from '../scans/decorations.ts';
import { countsById } from '../scans/scan.ts';
import { breakageOf } from './breakage.ts';
import { DesignCheck } from './design-check.ts';
import { commandsFor } from './fill-commands.ts';
import { openAirOf, withoutIdleAir } from './open-air.ts';
import { overcountOf } from './overdraw.ts';
import { SourceRemoval } from './source-removal.ts';

const COUNTS_LISTED = 50;
const DRY_RUN_MS = 45_000;

type Options = Pick<ToolInput<typeof fillBlocks>, 'dryRun' | 'force' | 'waitSeconds'>;

/** Its caller has gone by then. */
function timeUp(): AbortSignal {
  const controller = new AbortController();
  const late = new Failure(
    'too_large',
    'The dry run took too long. Try a part of it, or try again now that its land is generated.',
  );
  setTimeout(() => controller.abort(late), DRY_RUN_MS).unref();
  return controller.signal;
}

/** A move also sets air, and whatever stood under the build. */
function placementOfDesign({ structure, filter, source }: Design): Placement {
  const placement = placementOf(structure, filter !== undefined);
  return source?.isMoved ? { ...placement, isWhole: false } : placement;
}

/** Which cells are the build, and which it was made from. One that was changed in place is still all of its cells. */
function extentOf({ structure, filter, source }: Design): Pick<Edit, 'cells' | 'source'> {
  if (!source) return { cells: filter === undefined ? maskOf(structure) : undefined };
  const taken = maskOf(source.structure);
  return {
    cells: source.isMoved ? maskOf(structure) : taken,
    source: { editId: source.edit?.id, isMoved: source.isMoved, cells: taken ?? { box: source.structure.box } },
  };
}

@Injectable()
export class BuildTools {
  constructor(
    private readonly designs: Designs,
    private readonly commands: BlockCommands,
    private readonly runner: EditRunner,
    private readonly views: EditViews,
    private readonly rights: LandRights,
    private readonly hazardCheck: HazardCheck,
    private readonly registries: Registries,
    private readonly decorations: Decorations,
    private readonly journal: Journal,
    private readonly heights: WorldHeights,
    private readonly removal: SourceRemoval,
    private readonly consoleEdits: ConsoleEdits,
    private readonly designCheck: DesignCheck,
  ) {}

  @Tool(fillBlocks)
  async fill(input: ToolInput<typeof fillBlocks>, caller: Caller): Promise<BuildView> {
    return this.build('fill_blocks', () => this.designs.ofFill(input), input, caller);
  }

  @Tool(transformBlocks)
  async transform(input: ToolInput<typeof transformBlocks>, caller: Caller): Promise<BuildView> {
    return this.build('transform_blocks', () => this.designs.ofTransform(input), input, caller);
  }

  @Handles(startBuild)
  async structure({ input, schematic, ...asker }: InputOf<typeof startBuild>): Promise<BuildView> {
    const parsed = parseInput(buildStructure.input, input);
    return this.build('build_structure', () => this.designs.ofStructure(parsed, schematic), parsed, asker);
  }

  @Handles(measureEdit)
  async measure({ tool, input, schematic }: InputOf<typeof measureEdit>): Promise<OutputOf<typeof measureEdit>> {
    if (tool === runConsoleCommand.name)
      return { blocks: await this.consoleEdits.measure(parseInput(runConsoleCommand.input, input).command) };
    const designed = [fillBlocks, buildStructure, transformBlocks, restoreArea].some(({ name }) => name === tool);
    if (!designed || (input as Options).dryRun) return { blocks: 0 };
    return { blocks: blocksSetBy(await this.designs.ofCall({ tool, input, schematic })) };
  }

  async build(
    tool: 'fill_blocks' | 'build_structure' | 'transform_blocks' | 'restore_area',
    draw: () => Promise<Design>,
    options: Options,
    asker: Asker,
  ): Promise<BuildView> {
    const deadline = performance.now() + options.waitSeconds * 1000;
    const design = await draw();
    const { dimension, structure, source } = design;
    const changes = changesOfDesign(design);
    const regions = changes.map(({ box }) => ({ dimension, box }));
    this.runner.requireClearOfSavedArea(regions);
    const counts = await this.countsOf(structure);
    const blocks = sum(counts.map(({ count }) => count));
    if (blocks === 0)
      throw new Failure('invalid_input', 'It has no block to place. A space in a layer leaves the world as it is.');
    await this.designs.check(design);
    let { fills, commands } = await this.commandsOf(design);
    const { areas, notes, refusal } = await this.rights.touchedBy(regions, asker.principal, options.force);
    const facts = { commands: commands.length, counts: counts.slice(0, COUNTS_LISTED), areas, leftOut: design.leftOut };
    notes.push(...design.notes);

    if (options.dryRun) {
      const bounds = {
        from: structure.box.min,
        to: structure.box.max,
        dimension: await this.registries.vouchFor('dimension', dimension),
      };
      const found = await this.hazardCheck.preview(changes, asker.principal, timeUp());
      const refusals = [refusal, refusalOf(found.hazards, asker.principal, options.force)].filter(
        (each) => each !== undefined,
      );
      notes.push(...found.notes, ...refusals.map(({ message }) => `It would not run. ${message}`));
      if (refusals.length === 0 && found.hazards.length > 0) notes.push(`It would ${listOf(found.hazards)}.`);
      const progress = { step: 'nothing was changed', done: 0, total: blocks };
      return {
        tool,
        status: 'dry_run',
        progress,
        bounds,
        blocks,
        undoable: false,
        undoState: 'not_saved',
        warnings: await this.designCheck.flawsOf(design, notes),
        notes,
        ...facts,
      };
    }
    if (refusal) throw refusal;
    const work = this.runner.start(asker, {
      tool,
      regions,
      blocks,
      notes,
      placement: placementOfDesign(design),
      ...extentOf(design),
      spares: await this.removal.forebearsOf(source),
      force: options.force,
      prepare: async (work) => {
        for (const change of changes) {
          await this.heights.require(change);
          change.openAir = await openAirOf(change, this.commands);
        }
        await this.hazardCheck.require(work, changes, options.force);
      },
      apply: async (work) => {
        const open = changes.flatMap(({ openAir }) => openAir ?? []);
        ({ fills, commands } = await this.commandsOf(design, withoutIdleAir(structure, fills, open)));
        facts.commands = commands.length;
        if (structure.entities.length > 0) await this.noteEntities(work, structure);
        await this.removal.run(work, design);
        const counted = await this.place(work, dimension, commands);
        for (const entity of structure.entities) {
          work.controller.signal.throwIfAborted();
          await this.decorations.summon(dimension, entity, work.edit.id);
        }
        // What is taken away and set again would count as changed.
        if (source) work.edit.changed = source.isMoved ? undefined : blocks;
        else
          work.edit.changed = Math.max(
            0,
            counted - (await overcountOf(structure, fills, work.edit.parts, this.commands, open)),
          );
        if (design.leftOut) await this.noteBreakage(work, design);
        return true;
      },
    });
    return { ...(await this.views.outcome(work, Math.max(0, deadline - performance.now()) / 1000)), ...facts };
  }

  async commandsOf(
    { dimension, structure, filter, isExact }: Design,
    merged?: Fill[],
  ): Promise<{ fills: Fill[]; commands: Command[] }> {
    if (!merged) await this.commands.readLimit(volumeOf(structure.box));
    // The same release brought `strict`, and escapes in SNBT.
    const isNew = await this.commands.hasStrict();
    const dialect = {
      maxBytes: this.commands.maxBytesIn(dimension),
      filter,
      escapeControls: isNew,
      isStrict: isNew && isExact,
    };
    return asInput('It', () => {
      const fills = merged ?? mergeFills(structure, this.commands.limit);
      return { fills, commands: fills.flatMap((fill) => commandsFor(fill, dialect)) };
    });
  }

  /** Returns the sum of the blocks that the server counted as filled. */
  async place({ progress, controller }: Work, dimension: string, commands: Command[]): Promise<number> {
    let counted = 0;
    Object.assign(progress, { step: 'placing blocks', total: sum(commands.map(({ blocks }) => blocks)) });
    for (const { text, expected, blocks, isGlobal } of commands) {
      controller.signal.throwIfAborted();
      const reply = await this.commands.run(isGlobal ? OVERWORLD : dimension, text, expected);
      if (blocks > 0) counted += countIn(reply);
      progress.done += blocks;
    }
    return counted;
  }

  private async noteBreakage({ edit }: Work, { dimension, structure }: Design): Promise<void> {
    const { all } = await breakageOf(dimension, structure, this.commands);
    for (const { id, count, at, why } of all.slice(0, COUNTS_LISTED))
      edit.notes.push(`${count} ${await this.registries.vouchFor('block', id)}, such as at ${printPoint(at)}: ${why}`);
  }

  /** Before the first is placed, so that an undo after a crash looks for them. */
  private noteEntities({ edit }: Work, { entities }: Structure): Promise<void> {
    edit.entities = { added: entities.length, removed: [] };
    return this.journal.save(edit);
  }

  private countsOf(structure: Structure): Promise<BuildView['counts']> {
    return Promise.all(
      countsById(structure).map(async ([id, count]) => ({ block: await this.registries.vouchFor('block', id), count })),
    );
  }
}
