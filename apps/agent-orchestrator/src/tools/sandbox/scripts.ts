import type { FailureData } from '@lodewright/contracts';
import type { ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { SourceMap, type SourceMapPayload } from 'node:module';
import type { Context } from '../../door/contexts/contexts.ts';
import { HiddenTexts } from '../../door/hidden-text/hidden-texts.ts';
import { Compiler } from './compiler.ts';
import { Execution, type Report, type ScriptHost } from './execution.ts';
import { type CompiledScript, type Script, SCRIPT_NAME } from './protocol.ts';
import type { ScriptTimer } from './script-timer.ts';
import { WorkerPool } from './worker-pool.ts';

export interface ScriptRun extends Pick<Script, 'limits'> {
  script: CompiledScript;
  /** Its tools are the script's, and its tags are those that `texts.equals` knows. */
  context: Context;
  /** JSON values, by the names that they have in the script. One called `state` is handed back. */
  globals: Record<string, unknown>;
  call: ScriptHost['call'];
  timer: ScriptTimer;
  signal?: AbortSignal;
}

export interface ScriptOutcome {
  report: Report;
  /** Its message starts with the line. */
  error?: FailureData;
  /** As JSON, if the script ended well. */
  state?: string;
}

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

/** Compiles and runs sandboxed code, for `execute_code` and for rules. */
@Injectable()
export class Scripts {
  readonly workers = new WorkerPool();
  private readonly compiler = new Compiler();

  constructor(private readonly texts: HiddenTexts) {}

  /** `globals` has the type of each, in TypeScript. */
  compile(code: string, tools: ToolDefinition[], globals: Record<string, string>): Promise<CompiledScript> {
    return this.compiler.compile(code, tools, globals);
  }

  async run({ script, context, globals, call, limits, timer, signal }: ScriptRun): Promise<ScriptOutcome> {
    const known: Record<string, string> = {};
    const textOf = async (tag: string): Promise<string> =>
      /^<text\d{1,9}>$/.test(tag) ? (known[tag] ??= (await this.texts.lookUp(context.id, tag))[tag] ?? tag) : tag;
    const tools = context.tools.map(({ name }) => name);
    const { error, ...outcome } = await new Execution(this.workers, { call, textOf }).run(
      { javascript: script.javascript, globals: JSON.stringify(globals), tools, limits },
      timer,
      signal,
    );
    if (!error) return outcome;
    return { ...outcome, error: { code: error.code, message: lineIn(error.stack, script.sourceMap) + error.message } };
  }
}
