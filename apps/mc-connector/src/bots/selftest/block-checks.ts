import { Failure } from '@lodewright/contracts';
import {
  addPoints,
  type Box,
  drawBlueprint,
  moveBox,
  placementOf,
  type Point,
  printBox,
  printPoint,
} from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomInt } from 'node:crypto';
import { BuildTools } from '../../operator/building/build-tools.ts';
import { BlockCommands, FILLED } from '../../operator/commands/block-commands.ts';
import { cellAt, grow } from '../../operator/commands/pieces.ts';
import { type Asker, EditRunner, type Work } from '../../operator/edits/edit-runner.ts';
import { Journal } from '../../operator/journal/journal.ts';
import { offsetTo } from '../../operator/journal/saved-area.ts';
import { BlockReader } from '../../operator/scans/block-reader.ts';
import { Undoer } from '../../operator/undo/undoer.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { demand, Skipped } from './check.ts';

const COLOURS = ['red', 'orange', 'yellow', 'lime', 'green', 'cyan', 'blue', 'purple', 'pink', 'brown', 'gray'];
const ITEM = 'minecraft:polished_blackstone_brick_stairs';

/** Too long for one command. Each version reads one of the two counts. */
const FULL_BARREL = `barrel{Items:[${Array.from({ length: 27 }, (_, slot) => `{Slot:${slot}b,id:"${ITEM}",Count:1b,count:1}`).join()}]}`;

/** One small build, as the build tools make it. */
export interface Trial {
  asker: Asker;
  /** A block that differs from one run to the next, so that an old save cannot pass for a new one. */
  marker: string;
  at: Point;
  built?: Work;
}

export function newTrial(asker: Asker, stage: Box): Trial {
  const at = addPoints(stage.min, { x: 1 + randomInt(9), y: 2, z: 1 + randomInt(5) });
  return { asker, at, marker: `minecraft:${COLOURS[randomInt(COLOURS.length)]}_wool` };
}

const barrelOf = ({ at }: Trial): string => printPoint({ ...at, x: at.x + 1 });

async function finished({ edit, ended }: Work): Promise<void> {
  await ended;
  if (edit.error) throw new Failure(edit.error.code, edit.error.message);
}

/** The self-test's checks on blocks. The caller keeps the stage loaded. */
@Injectable()
export class BlockChecks {
  constructor(
    private readonly config: ServerConfig,
    private readonly commands: BlockCommands,
    private readonly builder: BuildTools,
    private readonly runner: EditRunner,
    private readonly undoer: Undoer,
    private readonly journal: Journal,
    private readonly sight: BlockReader,
  ) {}

  async edit(trial: Trial): Promise<string> {
    const { asker, at, marker } = trial;
    await this.commands.run(OVERWORLD, `fill ${printBox(cellAt(at))} clay`, FILLED);
    const structure = drawBlueprint({ origin: at, palette: { m: marker, b: FULL_BARREL }, layers: [['mb']] });
    const { commands } = await this.builder.commandsOf({ dimension: OVERWORLD, structure, notes: [] });
    const work = this.runner.start(asker, {
      tool: 'build_structure',
      regions: [{ dimension: OVERWORLD, box: structure.box }],
      blocks: 2,
      notes: [],
      placement: placementOf(structure, false),
      apply: async (started) => (await this.builder.place(started, OVERWORLD, commands), true),
    });
    await finished(work);
    demand(await this.has(`${printPoint(at)} ${marker}`), 'The server said that it set a block, but it is not there.');
    trial.built = work;
    return 'It saved a region, and set two blocks.';
  }

  async blockData(trial: Trial): Promise<string> {
    requireBuilt(trial);
    const reply = await this.commands.run(OVERWORLD, `data get block ${barrelOf(trial)} Items[26].id`, /^/);
    demand(reply.includes(ITEM), 'A barrel was filled in several commands, and its last item is not there.');
    return 'A barrel that took several commands holds its 27 items.';
  }

  async region(trial: Trial): Promise<string> {
    if (this.config.settings.directory === undefined) throw new Skipped("The server's folder is not given.");
    requireBuilt(trial);
    const { seen, problem } = await this.sight.lookInFiles({ dimension: OVERWORLD, box: cellAt(trial.at) });
    const state = seen.at(trial.at);
    demand(state !== undefined, problem);
    demand(state.id === trial.marker, "The files show another block than the server has. Is it this server's folder?");
    return 'The region files show the new block.';
  }

  async undo(trial: Trial): Promise<string> {
    await finished(await this.undoer.start(requireBuilt(trial).edit, trial.asker, false));
    const isBack = (await this.has(`${printPoint(trial.at)} clay`)) && (await this.has(`${barrelOf(trial)} air`));
    demand(isBack, 'The undo ran, but the blocks are not as they were.');
    return 'Both blocks are as they were.';
  }

  /** Takes the trial's edits out of the journal, and gives the places of their copies. */
  async forget({ asker }: Trial): Promise<Box[]> {
    const parts = (await this.journal.forget(asker.contextId)).flatMap((edit) => edit.parts);
    return parts.flatMap((part) =>
      (['before', 'after'] as const).map((lane) => grow(moveBox(part.saved, offsetTo(lane, part)), 1)),
    );
  }

  private has(block: string): Promise<boolean> {
    return this.commands.test(OVERWORLD, `block ${block}`);
  }
}

function requireBuilt({ built }: Trial): Work {
  if (!built) throw new Skipped('It needs the edit.');
  return built;
}
