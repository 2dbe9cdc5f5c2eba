import { Failure } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';

import { CodeRunApprovals } from '../../door/approvals/code-runs.ts';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import type { Run } from '../../generated/client.ts';

import type { RunReporter } from '../../runs/run-reporter.ts';

import { UsageTracker } from '../../runs/usage/usage-tracker.ts';
import type { ClaudeEvent } from './events.ts';
import { findProgram } from './program.ts';
import { RunFolders } from './run-folders.ts';
import { type SessionRequest, runSession } from './session.ts';
import { Transcript } from './transcript.ts';

export interface ActiveRun {
  run: Run;
  context: Context;
  reporter: RunReporter;
  transcript: Transcript;
  scratch: string;
  signal: AbortSignal;
  start: (request: SessionRequest, watch?: (event: ClaudeEvent) => void) => Promise<string>;
}

/** What the runs in which Claude Code drives the model share: the budget, the time limit and a private folder. */
@Injectable()
export class ClaudeCodeRunner {
  constructor(
    private readonly contexts: Contexts,

    private readonly folders: RunFolders,
    private readonly approvals: CodeRunApprovals,
    private readonly usageTracker: UsageTracker,

    private readonly settings: SettingsStore,
  ) {}

  async run(
    run: Run,
    reporter: RunReporter,
    cancel: AbortSignal,
    work: (active: ActiveRun) => Promise<string>,
  ): Promise<string> {
    const { serverId } = run;
    const settings = this.settings.current['claude-code'];
    const program = findProgram(settings.executable, process.env);
    const context = await this.contexts.openFor(run);
    await this.usageTracker.requireBudget(serverId, context.principal);
    if (run.mode === 'code') await this.approvals.require(context, run, cancel);
    const scratch = await this.folders.open(run);

    const stop = new AbortController();
    const signal = AbortSignal.any([cancel, stop.signal]);
    const seconds = settings['timeout-seconds'];
    const timeout = new Failure(
      'timeout',
      `Stopped after ${seconds} s. Ask for less, or raise claude-code.timeout-seconds.`,
    );
    const timer = setTimeout(() => stop.abort(timeout), seconds * 1000);
    let billed = Promise.resolve();
    const bill = (work: () => Promise<void>): void =>
      void (billed = billed.then(work).catch((error) => stop.abort(error)));
    const mode = run.mode === 'code' ? 'code' : 'mcp';
    const transcript = new Transcript({
      ...{ reporter, mode, maxTurns: settings['max-turns'] },
      onTokens: (model, tokens, isNewCall) =>
        bill(() => this.usageTracker.add(context, model, tokens, isNewCall ? 1 : 0)),
    });
    const start: ActiveRun['start'] = (request, watch) => {
      const onEvent = (event: ClaudeEvent): void => {
        try {
          watch?.(event);
          transcript.follow(event);
        } catch (error) {
          stop.abort(error);
        }
        // Answered tool calls mean that another model call is about to begin.
        if (event.type === 'user') bill(() => this.usageTracker.requireBudget(serverId, context.principal));
      };
      return runSession({ program, settings, scratch, signal, onEvent }, request);
    };
    try {
      reporter.bar('Starting Claude Code', 0);
      return await work({ run, context, reporter, transcript, scratch, signal, start });
    } finally {
      clearTimeout(timer);
      await billed;
      await this.folders.close(run);
    }
  }
}
