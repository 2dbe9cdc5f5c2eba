import { Failure, type InputOf, measureEdit, type OutputOf, parseInput, startBuild } from '@lodewright/contracts';
import { countBlocks, mergeFills, placementOf, type Structure, volumeOf } from '@lodewright/minecraft';
import { Handles, Tool } from '@lodewright/service';
import {
  buildStructure,
  type BuildView,
  type Caller,
  fillBlocks,
  OVERWORLD,
  runConsoleCommand,
  type ToolInput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { countsById } from '../blocks/scan.ts';
import { ConsoleEdits } from '../console/console-edits.ts';
import { BlockCommands } from '../edits/block-commands.ts';
import { type Asker, EditRunner, type Work } from '../edits/edit-runner.ts';
import { EditViews } from '../edits/edit-views.ts';
import { LandRights } from '../edits/land-rights.ts';
import { Registries } from '../registries/registries.ts';
import { asInput, type Design, Designs } from './designs.ts';
import { type Command, commandsFor } from './fill-commands.ts';

const COUNTS_LISTED = 50;

type Options = Pick<ToolInput<typeof fillBlocks>, 'dimension' | 'dryRun' | 'force' | 'waitSeconds'>;

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

@Injectable()
export class BuildTools {
  constructor(
    private readonly designs: Designs,
    private readonly commands: BlockCommands,
    private readonly runner: EditRunner,
    private readonly views: EditViews,
    private readonly rights: LandRights,
    private readonly registries: Registries,
    private readonly consoleEdits: ConsoleEdits,
  ) {}

  @Tool(fillBlocks)
  async fill(input: ToolInput<typeof fillBlocks>, caller: Caller): Promise<BuildView> {
    return this.build('fill_blocks', () => this.designs.ofFill(input), input, caller);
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
    const size = ({ structure }: Design, { dryRun }: Options): { blocks: number } => ({
      blocks: dryRun ? 0 : sum(countBlocks(structure)),
    });
    if (tool === fillBlocks.name) {
      const parsed = parseInput(fillBlocks.input, input);
      return size(await this.designs.ofFill(parsed), parsed);
    }
    if (tool !== buildStructure.name) return { blocks: 0 };
    const parsed = parseInput(buildStructure.input, input);
    return size(await this.designs.ofStructure(parsed, schematic), parsed);
  }

  private async build(
    tool: 'fill_blocks' | 'build_structure',
    draw: () => Promise<Design>,
    options: Options,
    asker: Asker,
  ): Promise<BuildView> {
    const deadline = performance.now() + options.waitSeconds * 1000;
    const design = await draw();
    const { structure } = design;
    const dimension = options.dimension ?? OVERWORLD;
    const regions = [{ dimension, box: structure.box }];
    this.runner.requireClearOfSavedArea(regions);
    const counts = await this.countsOf(structure);
    const blocks = sum(counts.map(({ count }) => count));
    if (blocks === 0)
      throw new Failure('invalid_input', 'It has no block to place. A space in a layer leaves the world as it is.');
    await this.designs.check(design);
    const commands = await this.commandsOf(design, dimension);
    const { areas, notes, refusal } = await this.rights.touchedBy(regions, asker.principal, options.force);
    const facts = { commands: commands.length, counts: counts.slice(0, COUNTS_LISTED), areas };
    notes.push(...design.notes);

    if (options.dryRun) {
      const bounds = {
        from: structure.box.min,
        to: structure.box.max,
        dimension: await this.registries.vouchFor('dimension', dimension),
      };
      if (refusal) notes.push(`It would not run. ${refusal.message}`);
      const progress = { step: 'nothing was changed', done: 0, total: blocks };
      return {
        tool,
        status: 'dry_run',
        progress,
        bounds,
        blocks,
        undoable: false,
        undoState: 'not_saved',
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
      placement: placementOf(structure, design.filter !== undefined),
      apply: (work) => this.place(work, dimension, commands),
    });
    return { ...(await this.views.outcome(work, Math.max(0, deadline - performance.now()) / 1000)), ...facts };
  }

  async commandsOf({ structure, filter }: Design, dimension: string): Promise<Command[]> {
    await this.commands.readLimit(volumeOf(structure.box));
    const dialect = { maxBytes: this.commands.maxBytesIn(dimension), filter };
    return asInput('It', () =>
      mergeFills(structure, this.commands.limit).flatMap((fill) => commandsFor(fill, dialect)),
    );
  }

  async place({ progress, controller }: Work, dimension: string, commands: Command[]): Promise<boolean> {
    Object.assign(progress, { step: 'placing blocks', total: sum(commands.map(({ blocks }) => blocks)) });
    for (const { text, expected, blocks } of commands) {
      controller.signal.throwIfAborted();
      await this.commands.run(dimension, text, expected);
      progress.done += blocks;
    }
    return true;
  }

  private countsOf(structure: Structure): Promise<BuildView['counts']> {
    return Promise.all(
      countsById(structure).map(async ([id, count]) => ({ block: await this.registries.vouchFor('block', id), count })),
    );
  }
}
