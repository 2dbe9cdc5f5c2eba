import { outside } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { runConsoleCommand, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../rcon/rcon.ts';

/** Even at six bytes of JSON a character, this fits in one NATS message. */
const MAX_FEEDBACK_LENGTH = 160_000;

@Injectable()
export class ConsoleTools {
  constructor(private readonly rcon: Rcon) {}

  @Tool(runConsoleCommand)
  async run({ command }: ToolInput<typeof runConsoleCommand>): Promise<ToolOutput<typeof runConsoleCommand>> {
    const reply = await this.rcon.run(command);
    if (reply === '') return { status: 'no_answer', exists: null, feedback: '' };
    const left = reply.length - MAX_FEEDBACK_LENGTH;
    const note = left > 0 ? ` (${left} more characters were left out. Ask for less.)` : '';
    return { status: 'unknown', exists: null, feedback: outside(reply.slice(0, MAX_FEEDBACK_LENGTH)) + note };
  }
}
