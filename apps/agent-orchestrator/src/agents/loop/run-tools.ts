import type { ToolOutcome } from '@lodewright/contracts';
import type { Context } from '../../door/contexts/contexts.ts';
import type { Door } from '../../door/door.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';

/** Settles with the work, or fails with the signal's reason. A tool in another service hears no signal. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason as Error);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** The door, as one of the companion's runs uses it. */
export class RunTools {
  constructor(
    private readonly door: Door,
    readonly context: Context,
    readonly reporter: RunReporter,
    readonly signal: AbortSignal,
  ) {}

  /** A call that is audited as any other, but is no step of the run. */
  call(tool: string, input: unknown = {}): Promise<ToolOutcome> {
    this.signal.throwIfAborted();
    return unlessAborted(this.door.call(this.context, tool, input, this.signal), this.signal);
  }

  step(turn: number, tool: string, input: unknown): Promise<ToolOutcome> {
    return this.reporter.toolStep(turn, tool, input, () => this.call(tool, input));
  }
}
