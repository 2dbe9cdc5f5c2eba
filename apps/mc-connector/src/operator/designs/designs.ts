import { Failure, outside, parseInput, plainWording } from '@lodewright/contracts';
import {
  addPoints,
  type BlockState,
  type Blueprint,
  drawBlueprint,
  type Ground,
  isAir,
  orientPoint,
  parseBlockState,
  type Point,
  printBlockState,
  probesOf,
  subtractPoints,
  withLastingLeaves,
} from '@lodewright/minecraft';
import { buildStructure, fillBlocks, OVERWORLD, type ToolInput, transformBlocks } from '@lodewright/tools';
import { readSchematic, SAVED_BY } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { asInput, type Design } from './design.ts';
import { Grounds } from './grounds.ts';
import { SchematicFolder } from './schematic-folder.ts';
import { ServerFit } from './server-fit.ts';
import { Transforms } from './transforms.ts';

/** A blueprint or a file, and where it goes. */
export interface StructureInput extends Omit<Blueprint, 'origin'> {
  origin?: Point;
  file?: string;
  dimension?: string;
  skipAir?: boolean;
}

/** Turns a build tool's input into blocks, and checks them. */
@Injectable()
export class Designs {
  /** The designs of the tools that live above this folder, by the tool's name. */
  readonly others = new Map<string, (input: unknown) => Promise<Design>>();

  constructor(
    private readonly table: BlockTable,
    private readonly gate: CommandGate,
    private readonly known: ServerBlocks,
    private readonly folder: SchematicFolder,
    private readonly fit: ServerFit,
    private readonly grounds: Grounds,
    private readonly transforms: Transforms,
  ) {}

  /** From the input of any of the tools, as it came over NATS. */
  ofCall(
    { tool, input, schematic }: { tool: string; input?: unknown; schematic?: string },
    ground?: Ground,
  ): Promise<Design> {
    const other = this.others.get(tool);
    if (other) return other(input);
    if (tool === fillBlocks.name) return this.ofFill(parseInput(fillBlocks.input, input));
    if (tool === transformBlocks.name) return this.ofTransform(parseInput(transformBlocks.input, input));
    return this.ofStructure(parseInput(buildStructure.input, input), schematic, ground);
  }

  ofTransform(input: ToolInput<typeof transformBlocks>): Promise<Design> {
    return asInput('It', () => this.transforms.of(input), 'changed');
  }

  ofFill({ from, to, block, hollow, replace, dimension = OVERWORLD }: ToolInput<typeof fillBlocks>): Promise<Design> {
    return asInput('The box', () => {
      const shape = {
        shape: 'box',
        from: { x: 0, y: 0, z: 0 },
        to: subtractPoints(to, from),
        block: 'block',
        hollow,
      } as const;
      const structure = drawBlueprint({ origin: from, palette: { block }, shapes: [shape] }, withLastingLeaves);
      const filter =
        replace === undefined || /^#[\w:./-]+$/.test(replace) ? replace : printBlockState(parseBlockState(replace));
      return { dimension, structure, filter, notes: [] };
    });
  }

  /** `fileId` is that of a file which was sent ahead. With none, `file` is in the schematics folder. `givenGround` stands in for the world's. */
  async ofStructure({ origin, ...fields }: StructureInput, fileId?: string, givenGround?: Ground): Promise<Design> {
    if (!origin) throw new Failure('invalid_input', 'origin: give where it goes, as {"x", "y", "z"}.');
    const input = { ...fields, origin };
    const { dimension = OVERWORLD, file } = input;
    const blocks = await this.table.get();
    const prepare = (state: BlockState, isTurned: boolean): BlockState =>
      withLastingLeaves(isTurned ? blocks.withDirection(state) : state);
    const draw = async (): Promise<Design> => {
      const ground = givenGround ?? (await this.grounds.under(dimension, probesOf(input)));
      return { dimension, structure: drawBlueprint(input, prepare, ground), notes: [] };
    };
    const design = await (file === undefined
      ? asInput('The blueprint', draw)
      : asInput('The file', () => this.ofFile({ ...input, dimension, file }, fileId, (state) => prepare(state, true))));
    const { cells, palette } = design.structure;
    const isSkipped = [false, ...palette.map(isAir)];
    if (input.skipAir) cells.forEach((cell, index) => isSkipped[cell] && (cells[index] = 0));
    return design;
  }

  /** Every block must pass the gate, and be one that this server has. */
  async check({ structure, filter, isFromFile }: Design): Promise<void> {
    const blocks = await this.table.get();
    const textOf = (state: BlockState): string => printBlockState({ ...state, data: undefined });
    for (const state of structure.palette) await this.gate.admitBlock(state);
    for (const id of new Set(structure.entities.map((entity) => entity.id))) await this.gate.admit(`summon ${id}`);
    // The server has the last word, since it may be modded, or of a version that we have no data for.
    const accepted = new Set(
      await this.known.accepted([...structure.palette.map(textOf), ...(filter ? [filter] : [])]),
    );
    for (const state of structure.palette) {
      const text = textOf(state);
      if (accepted.has(text)) continue;
      const shown = text.slice(0, 200);
      const fault =
        blocks.faultOf(state) ?? 'this server does not accept it. It may be behind an experiment that is off.';
      throw new Failure(
        'invalid_input',
        `Nothing was built, because of ${isFromFile ? outside(shown) : shown}: ${fault}`,
      );
    }
    if (filter !== undefined && !accepted.has(filter))
      throw new Failure(
        'invalid_input',
        'replace: the server has no such block, state or #tag. get_registry_values lists blocks.',
      );
  }

  private async ofFile(
    input: StructureInput & { origin: Point; dimension: string; file: string },
    id: string | undefined,
    prepare: (state: BlockState) => BlockState,
  ): Promise<Design> {
    const { origin, dimension } = input;
    const file = id === undefined ? await this.folder.find(plainWording(input.file)) : undefined;
    const schematic = await readSchematic(file ? await this.folder.read(file) : this.folder.takeSent(id ?? ''));
    const { losses, dataVersion } = schematic;
    const structure = await this.fit.admit(await this.fit.upgrade(schematic), losses);
    const { leftOut, notes } = await this.fit.report(losses, (at) => addPoints(orientPoint(at, input), origin));
    if (file && file.name !== plainWording(input.file)) notes.unshift(`It is the file ${outside(file.name)}.`);
    if (dataVersion > (await this.fit.dataVersion()))
      notes.push('A newer version of the game saved the file, so its items and signs may not all arrive as they were.');
    // Older files do not say how fences and stairs join, which the game then works out.
    const isExact = dataVersion >= SAVED_BY['1.13'];
    return {
      dimension,
      structure: structure.placed(origin, input, prepare),
      isFromFile: true,
      isExact,
      notes,
      leftOut,
    };
  }
}
