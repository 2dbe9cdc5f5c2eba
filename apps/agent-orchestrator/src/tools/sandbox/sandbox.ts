import { Failure, type ToolOutcome } from '@lodewright/contracts';
import { toFailure, Tool } from '@lodewright/service';
import { type Caller, executeCode, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import { LIMITS } from './protocol.ts';
import { ScriptTimer } from './script-timer.ts';
import { Scripts } from './scripts.ts';
import { type Program, Skills } from './skills.ts';

const MAX_AT_ONCE = 8;
const WINDING_UP_MS = 2_000;

@Injectable()
export class Sandbox {
  private running = 0;

  constructor(
    private readonly door: Door,
    private readonly contexts: Contexts,
    private readonly scripts: Scripts,
    private readonly skills: Skills,
  ) {}

  @Tool(executeCode)
  async execute(input: ToolInput<typeof executeCode>, caller: Caller): Promise<ToolOutput<typeof executeCode>> {
    const program = await this.skills.programFor(input, caller);
    const report = await this.run(program, caller);
    if (!input.saveAs) return report;
    const replaced = await this.skills.save(input.saveAs, program, caller).catch((error) => {
      const { code, message } = toFailure(error);
      throw new Failure(code, `The code ran, but was not saved. ${message}\nIt gave: ${JSON.stringify(report)}`);
    });
    return { ...report, savedAs: input.saveAs.name, replacedSkill: replaced || undefined };
  }

  private async run({ code, args, argsType }: Program, caller: Caller): Promise<ToolOutput<typeof executeCode>> {
    if (this.running >= MAX_AT_ONCE)
      throw new Failure('busy', `${MAX_AT_ONCE} scripts are running, the most. Try again shortly.`);
    const timer = new ScriptTimer(LIMITS.seconds * 1000, caller.answerBy && caller.answerBy - WINDING_UP_MS);
    this.running++;
    try {
      const whole = await this.contexts.load(caller.contextId);
      // A script never sees players' text, and never starts another.
      const context = { ...whole, tools: whole.tools.filter((tool) => !tool.taints && tool !== executeCode) };
      const script = await this.scripts.compile(code, context.tools, { args: argsType });
      const { signal, answerBy } = caller;
      // A call that is still held when its script ends is withdrawn.
      const ended = AbortSignal.any(signal ? [signal, timer.signal] : [timer.signal]);
      const call = (tool: string, input: unknown): Promise<ToolOutcome> =>
        this.door.call(context, tool, input, ended, { answerBy, onHold: (held) => timer.pauseFor(held) });
      const run = { script, context, globals: { args }, call, limits: LIMITS, timer, signal };
      const { report, error } = await this.scripts.run(run);
      if (!error) return report;
      throw new Failure(error.code, `${error.message}\nUp to then: ${JSON.stringify(report)}`);
    } finally {
      this.running--;
      timer.stop();
    }
  }
}
