import { Failure } from '@lodewright/contracts';
import {
  explainRefusal,
  hasSideEffects,
  isBlockEdit,
  type Link,
  mayReachArea,
  parseCommand,
  SAVED_AREA,
} from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, runConsoleCommand, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Journal } from '../edits/journal.ts';
import { ConsoleFeedback } from '../feedback/console-feedback.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { Rcon } from '../rcon/rcon.ts';
import { ConsoleEdits } from './console-edits.ts';
import { Stances } from './stances.ts';

/** The game's commands, other than block edits, that can change a place, load it or move something there. */
const ACTS_ON_A_PLACE =
  /^(?:data|fillbiome|forceload|item|loot|place|setworldspawn|spawnpoint|spreadplayers|summon|teleport)$/;

@Injectable()
export class ConsoleTools {
  constructor(
    private readonly gate: CommandGate,
    private readonly rcon: Rcon,
    private readonly feedback: ConsoleFeedback,
    private readonly edits: ConsoleEdits,
    private readonly stances: Stances,
    private readonly journal: Journal,
  ) {}

  @Tool(runConsoleCommand)
  async run(
    { command, force }: ToolInput<typeof runConsoleCommand>,
    caller: Caller,
  ): Promise<ToolOutput<typeof runConsoleCommand>> {
    const sent = await this.gate.admit(command);
    const links = parseCommand(command);
    if (await this.mayReachSavedArea(command, links)) throw new Failure('refused', explainRefusal(SAVED_AREA));
    if (isBlockEdit(links.at(-1))) return this.edits.run(links, sent, force, caller);
    return { ...(await this.feedback.read(await this.rcon.run(sent.text), sent)), undoable: false };
  }

  private async mayReachSavedArea(command: string, links: Link[]): Promise<boolean> {
    const { area } = this.journal;
    if (mayReachArea(command, [], area)) return true;
    // A block edit's own regions are checked once they are resolved.
    const actsOnAPlace = ACTS_ON_A_PLACE.test(links.at(-1)?.vanilla ?? '') || links.some(hasSideEffects);
    if (links.length === 1 || !actsOnAPlace) return false;
    const places = (await this.stances.placesOf(links)) ?? [];
    return mayReachArea(
      command,
      places.flatMap(({ position }) => position ?? []),
      area,
    );
  }
}
