import { Tool } from '@lodewright/service';
import { runConsoleCommand, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { ConsoleFeedback } from '../feedback/console-feedback.ts';
import { CommandGate } from '../gate/command-gate.ts';
import { Rcon } from '../rcon/rcon.ts';

@Injectable()
export class ConsoleTools {
  constructor(
    private readonly gate: CommandGate,
    private readonly rcon: Rcon,
    private readonly feedback: ConsoleFeedback,
  ) {}

  @Tool(runConsoleCommand)
  async run({ command }: ToolInput<typeof runConsoleCommand>): Promise<ToolOutput<typeof runConsoleCommand>> {
    const sent = await this.gate.admit(command);
    return this.feedback.read(await this.rcon.run(sent.text), sent);
  }
}
