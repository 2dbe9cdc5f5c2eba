import { Failure, type InputOf, MAX_SCHEMATIC_BYTES, outside, sendSchematicPart } from '@lodewright/contracts';
import {
  type BlockState,
  BlueprintError,
  drawBlueprint,
  isAir,
  parseBlockState,
  printBlockState,
  type Structure,
  subtractPoints,
  withLastingLeaves,
} from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import type { buildStructure, fillBlocks, ToolInput } from '@lodewright/tools';
import { type Blocks, readSchematic } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { BlockTable } from '../../game/data/block-table.ts';
import { ServerBlocks } from '../../game/registries/server-blocks.ts';
import { CommandGate } from '../gate/command-gate.ts';

/** Blocks that older schematics hold under another name. */
const RENAMED = new Map(
  Object.entries({
    grass: 'short_grass',
    grass_path: 'dirt_path',
    chain: 'iron_chain',
    sign: 'oak_sign',
    wall_sign: 'oak_wall_sign',
  }).map(([old, now]) => [`minecraft:${old}`, `minecraft:${now}`]),
);

export interface Design {
  structure: Structure;
  /** Only blocks that match this are replaced. */
  filter?: string;
  /** Its ids are then outside text. */
  isFromFile?: boolean;
  notes: string[];
}

/** Throws a BlueprintError as the caller's mistake. */
export async function asInput<Result>(what: string, work: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof BlueprintError
      ? new Failure('invalid_input', `${what} cannot be built: ${error.message}.`)
      : error;
  }
}

/** Turns a build tool's input into blocks, and checks them. */
@Injectable()
export class Designs {
  private readonly files = new LRUCache<string, Buffer[]>({ max: 4, ttl: 60_000, ttlAutopurge: true });

  constructor(
    private readonly table: BlockTable,
    private readonly gate: CommandGate,
    private readonly known: ServerBlocks,
  ) {}

  @Handles(sendSchematicPart)
  receive({ id, index, base64 }: InputOf<typeof sendSchematicPart>): Record<string, never> {
    const parts = this.files.get(id) ?? [];
    if (index !== parts.length) throw lostFile();
    parts.push(Buffer.from(base64, 'base64'));
    if (parts.reduce((sum, part) => sum + part.length, 0) > MAX_SCHEMATIC_BYTES)
      throw new Failure('too_large', 'The file is over 16 MB. Save it in parts.');
    this.files.set(id, parts);
    return {};
  }

  ofFill({ from, to, block, hollow, replace }: ToolInput<typeof fillBlocks>): Promise<Design> {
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
      return { structure, filter, notes: [] };
    });
  }

  async ofStructure(input: ToolInput<typeof buildStructure>, fileId: string | undefined): Promise<Design> {
    const blocks = await this.table.get();
    const prepare = (state: BlockState): BlockState =>
      withLastingLeaves(input.rotation === 0 ? state : blocks.withDirection(state));
    const design =
      input.file === undefined
        ? { structure: await asInput('The blueprint', () => drawBlueprint(input, prepare)), notes: [] }
        : await asInput('The file', () => this.ofFile(input, fileId ?? '', (state) => prepare(renamed(state, blocks))));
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
    { origin, rotation }: ToolInput<typeof buildStructure>,
    id: string,
    prepare: (state: BlockState) => BlockState,
  ): Promise<Design> {
    const parts = this.files.get(id);
    if (!parts) throw lostFile();
    this.files.delete(id);
    const { structure, blockEntities, entities } = await readSchematic(Buffer.concat(parts));
    const notes = [
      ...(entities > 0 ? [`The file's ${entities} entities are left out.`] : []),
      ...(blockEntities > 0
        ? ["Items and signs are placed as the file has them. The server drops what is in an older version's format."]
        : []),
    ];
    return { structure: structure.placed(origin, rotation, prepare), isFromFile: true, notes };
  }
}

const lostFile = (): Failure => new Failure('busy', 'The file did not reach mc-connector whole. Try again.');

function renamed(state: BlockState, blocks: Blocks): BlockState {
  const id = RENAMED.get(state.id);
  return id && !blocks.has(state.id) ? { ...state, id } : state;
}
