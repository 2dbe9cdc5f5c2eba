import { isBlockEdit, parseCommand } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, runConsoleCommand, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { ConsoleFeedback } from '../feedback/console-feedback.ts';
import { CustomNames } from '../feedback/custom-names.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { ConsoleEdits } from './console-edits.ts';
import { SavedAreaGuard } from './saved-area-guard.ts';

/** The game works out land that was never generated, which can take far longer than any other command. */
const LOCATE_MS = 45_000;

@Injectable()
export class ConsoleTools {
  constructor(
    private readonly gate: CommandGate,
    private readonly rcon: Rcon,
    private readonly feedback: ConsoleFeedback,
    private readonly names: CustomNames,
    private readonly edits: ConsoleEdits,
    private readonly guard: SavedAreaGuard,
  ) {}

  @Tool(runConsoleCommand)
  async run(
    { command, force }: ToolInput<typeof runConsoleCommand>,
    caller: Caller,
  ): Promise<ToolOutput<typeof runConsoleCommand>> {
    const sent = await this.gate.admit(command);
    const links = parseCommand(command);
    await this.guard.check(command, links);
    if (isBlockEdit(links.at(-1))) return this.edits.run(links, sent, force, caller);
    const names = await this.names.aimedAt(links);
    const timeoutMs = links.at(-1)?.vanilla === 'locate' ? LOCATE_MS : undefined;
    return { ...(await this.feedback.read(await this.rcon.run(sent.text, timeoutMs), sent, names)), undoable: false };
  }
}
