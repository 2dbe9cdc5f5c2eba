import { Failure } from '@lodewright/contracts';
import { toFailure, Tool } from '@lodewright/service';
import { type Caller, executeCode, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { SourceMap, type SourceMapPayload } from 'node:module';
import { Worker } from 'node:worker_threads';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { Compiler } from './compiler.ts';
import { Execution, type ScriptHost } from './execution.ts';
import { LIMITS, SCRIPT_NAME } from './protocol.ts';
import { ScriptTimer } from './script-timer.ts';
import { type Program, Skills } from './skills.ts';

const MAX_AT_ONCE = 8;
const WINDING_UP_MS = 2_000;

/** The line of the caller's own code that a QuickJS stack trace points at. */
function lineIn(stack: string | undefined, sourceMap: string): string {
  const [, line, column = '1'] = new RegExp(`${SCRIPT_NAME}:(\\d+)(?::(\\d+))?`).exec(stack ?? '') ?? [];
  if (!line) return '';
  const entry = new SourceMap(JSON.parse(sourceMap) as SourceMapPayload).findEntry(
    Number(line) - 1,
    Number(column) - 1,
  );
  return 'originalLine' in entry ? `line ${entry.originalLine + 1}: ` : '';
}

@Injectable()
export class Sandbox {
  private readonly compiler = new Compiler();
  private running = 0;

  constructor(
    private readonly door: Door,
    private readonly contexts: Contexts,
    private readonly texts: HiddenTexts,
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
    // It starts while the code is being checked.
    const worker = new Worker(new URL('run-script.js', import.meta.url), {
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: 128 },
    });
    worker.on('error', () => undefined);
    this.running++;
    try {
      const whole = await this.contexts.load(caller.contextId);
      // A script never sees players' text, and never starts another.
      const context = { ...whole, tools: whole.tools.filter((tool) => !tool.taints && tool !== executeCode) };
      const { javascript, sourceMap } = await this.compiler.compile(code, context.tools, argsType);
      const script = { javascript, args: JSON.stringify(args), tools: context.tools.map(({ name }) => name) };
      const execution = new Execution(worker, this.hostFor(context, caller, timer));
      const { report, error } = await execution.run(script, timer, caller.signal);
      if (!error) return report;
      throw new Failure(
        error.code,
        `${lineIn(error.stack, sourceMap)}${error.message}\nUp to then: ${JSON.stringify(report)}`,
      );
    } finally {
      this.running--;
      timer.stop();
      void worker.terminate();
    }
  }

  private hostFor(context: Context, { signal, answerBy }: Caller, timer: ScriptTimer): ScriptHost {
    // A call that is still held when its script ends is withdrawn.
    const ended = AbortSignal.any(signal ? [signal, timer.signal] : [timer.signal]);
    const known: Record<string, string> = {};
    return {
      call: (tool, input) =>
        this.door.call(context, tool, input, ended, { answerBy, onHold: (held) => timer.pauseFor(held) }),
      textOf: async (tag) => {
        if (!/^<text\d{1,9}>$/.test(tag)) return tag;
        return (known[tag] ??= (await this.texts.lookUp(context.id, tag))[tag] ?? tag);
      },
    };
  }
}
