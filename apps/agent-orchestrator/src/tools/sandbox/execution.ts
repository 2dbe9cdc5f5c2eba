import { checkDepth, type FailureData, type ToolOutcome } from '@lodewright/contracts';
import { toFailure } from '@lodewright/service';
import { type executeCode, findTool, type ToolOutput } from '@lodewright/tools';
import type { Worker } from 'node:worker_threads';
import { type FromScript, LIMITS, type Script, type ToScript } from './protocol.ts';
import type { ScriptTimer } from './script-timer.ts';
import type { WorkerPool } from './worker-pool.ts';

const MAX_CHANGES_LISTED = 100;
const MAX_FAILURES_LISTED = 10;
/** How long a script that has ended waits for the call that it left under way. */
const LAST_CALL_MS = 2_000;

export type Report = ToolOutput<typeof executeCode>;
type Change = Report['changes'][number];
type ScriptError = (FailureData & { stack?: string }) | undefined;

/** All that a script can reach. */
export interface ScriptHost {
  call(tool: string, input: unknown): Promise<ToolOutcome>;
  textOf(tag: string): Promise<string>;
}

/** The host's side of one script: it makes the script's calls one at a time, and keeps what the script gives back. */
export class Execution {
  private readonly values = new Map<string, unknown>();
  private readonly logs: string[] = [];
  private readonly changes = new Set<Change>();
  private readonly failures: Report['failures'] = [];
  private readonly verdict = new Int32Array(new SharedArrayBuffer(4));
  private calls: Promise<void> = Promise.resolve();
  private toolCalls = 0;
  private ended = false;
  private readonly worker: Worker;

  constructor(
    private readonly pool: WorkerPool,
    private readonly host: ScriptHost,
  ) {
    this.worker = pool.take();
  }

  async run(
    script: Omit<Script, 'verdict'>,
    timer: ScriptTimer,
    signal?: AbortSignal,
  ): Promise<{ report: Report; error: ScriptError; state?: string }> {
    let state: string | undefined;
    let end: (error: ScriptError) => void = () => undefined;
    const ending = new Promise<ScriptError>((resolve) => (end = resolve));
    const cancel = (): void => end({ code: 'cancelled', message: 'The run was stopped.' });
    const timeUp = (): void => {
      const message = timer.wasCutShort
        ? 'With its wait for an approval, the code took as long as one call may. Make held calls one by one.'
        : `The code ran for over ${script.limits.seconds} s. Split the work.`;
      end({ code: 'time_limit', message });
    };
    if (timer.signal.aborted) timeUp();
    timer.signal.addEventListener('abort', timeUp);
    if (signal?.aborted) cancel();
    else this.worker.postMessage({ ...script, verdict: this.verdict } satisfies Script);
    signal?.addEventListener('abort', cancel);
    const crash = (error: NodeJS.ErrnoException): void =>
      end(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? {
              code: 'memory_limit',
              message: `The code needed over ${LIMITS.memoryMb} MB of memory. Keep less at a time.`,
            }
          : toFailure(error).toJSON(),
      );
    const hear = (message: FromScript): void => {
      if (message.type !== 'end') return void this.handle(message).catch((error) => end(toFailure(error).toJSON()));
      state = message.state;
      // After the handling of what came before it, which may fail.
      setImmediate(end, message.error);
    };
    this.worker.on('error', crash).on('message', hear);

    const error = await ending;
    this.ended = true;
    timer.stop();
    signal?.removeEventListener('abort', cancel);
    this.pool.release(this.worker.off('error', crash).off('message', hear), !error);
    if (error) await Promise.race([this.calls, new Promise((resolve) => setTimeout(resolve, LAST_CALL_MS).unref())]);
    const { logs, toolCalls, failures } = this;
    const changes = [...this.changes].slice(0, MAX_CHANGES_LISTED);
    const values = Object.fromEntries(this.values);
    const report = { values, logs, toolCalls, changeCount: this.changes.size, changes, failures };
    return { error, report, state: error ? undefined : state };
  }

  private async handle(message: Exclude<FromScript, { type: 'end' }>): Promise<void> {
    if (message.type === 'log') {
      this.logs.push(message.line);
    } else if (message.type === 'put') {
      const value: unknown = JSON.parse(message.json);
      checkDepth(value);
      this.values.set(message.name, value);
    } else if (message.type === 'equals') {
      Atomics.store(this.verdict, 0, (await this.host.textOf(message.tag)) === message.text ? 1 : 2);
      Atomics.notify(this.verdict, 0);
    } else {
      const call = this.calls.then(() => this.call(message));
      this.calls = call.catch(() => undefined);
      await call;
    }
  }

  private async call({ id, tool, json }: Extract<FromScript, { type: 'call' }>): Promise<void> {
    if (this.ended) return;
    this.toolCalls++;
    const change: Change = {
      tool,
      input: json.length > 200 ? `${json.slice(0, 200)}...` : json,
      outcome: 'unknown',
      undoable: false,
    };
    if (findTool(tool)?.effect !== 'read') this.changes.add(change);
    const outcome = await this.host.call(tool, JSON.parse(json));
    const status = outcome.error
      ? outcome.error.code === 'outcome_unknown'
        ? 'unknown'
        : 'failed'
      : outcome.result?.status;
    const { undoable, editId = outcome.result?.id } = outcome.result ?? {};
    if (undoable === true) Object.assign(change, { undoable, editId });
    if (status === 'dry_run' || (status === 'failed' && !change.undoable)) this.changes.delete(change);
    else if (status !== 'unknown' && status !== 'no_answer') change.outcome = 'done';
    if (status === 'failed' && this.failures.length < MAX_FAILURES_LISTED) {
      const { message, feedback } = { ...outcome.error, ...outcome.result } as { message?: string; feedback?: string };
      this.failures.push({ tool, input: change.input, message: (message ?? feedback ?? '').slice(0, 500) });
    }
    this.worker.postMessage({ id, json: JSON.stringify(outcome) } satisfies ToScript);
  }
}
