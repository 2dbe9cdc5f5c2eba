import { vanillaName } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { runConsoleCommand, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { ConsoleFeedback } from '../feedback/console-feedback.ts';
import { Rcon } from '../rcon/rcon.ts';

@Injectable()
export class ConsoleTools {
  constructor(
    private readonly rcon: Rcon,
    private readonly feedback: ConsoleFeedback,
  ) {}

  @Tool(runConsoleCommand)
  async run({ command }: ToolInput<typeof runConsoleCommand>): Promise<ToolOutput<typeof runConsoleCommand>> {
    const text = command.replace(/^\//, '');
    const start = /^execute (?:.* )?run /.exec(text)?.[0].length ?? 0;
    const vanilla = vanillaName(text.slice(start).split(' ')[0] ?? '');
    return this.feedback.read(await this.rcon.run(text), { text, start, vanilla });
  }
}
