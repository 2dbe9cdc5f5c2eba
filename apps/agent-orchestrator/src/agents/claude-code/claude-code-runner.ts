import { Failure } from '@lodewright/contracts';
import { SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Database } from '../../database/database.ts';
import { CodeRunApprovals } from '../../door/approvals/code-runs.ts';
import { type Context, Contexts } from '../../door/contexts/contexts.ts';
import { Door } from '../../door/door.ts';
import { Workspace } from '../../door/workspace/workspace.ts';
import type { Run } from '../../generated/client.ts';
import type { Tokens, ToolAnswer, ToolRequest } from '../../models/conversation.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';
import { increments } from '../../runs/usage/tokens.ts';
import { UsageTracker } from '../../runs/usage/usage-tracker.ts';
import { answerTo, ApiRunner } from '../loop/tool-loop.ts';
import { SYSTEM_PROMPT } from '../operator/system-prompt.ts';
import { prepareCodeRun } from './code-run.ts';
import type { ClaudeEvent } from './events.ts';
import { findProgram } from './program.ts';
import { RunFolders } from './run-folders.ts';
import { type SessionRequest, runSession } from './session.ts';
import { MCP_NAME, Transcript } from './transcript.ts';

interface ActiveRun {
  run: Run;
  context: Context;
  reporter: RunReporter;
  transcript: Transcript;
  scratch: string;
  signal: AbortSignal;
  start(sessionRequest: SessionRequest, watch?: (event: ClaudeEvent) => void): Promise<string>;
}

/** An `mcp` or `code` run, in which Claude Code drives the model. */
@Injectable()
export class ClaudeCodeAgent {
  constructor(
    private readonly door: Door,
    private readonly contexts: Contexts,
    private readonly api: ApiRunner,
    private readonly workspace: Workspace,
    private readonly folders: RunFolders,
    private readonly approvals: CodeRunApprovals,
    private readonly usageTracker: UsageTracker,
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  /** Returns the model's last words, tags and all. Throws a `Failure`, or the signal's reason. */
  async run(run: Run, reporter: RunReporter, cancel: AbortSignal): Promise<string> {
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
    const mode = run.mode === 'code' ? 'code' : 'mcp';
    const transcript = new Transcript({
      ...{ reporter, mode, maxTurns: settings['max-turns'] },
      onTokens: (model, tokens, isNewCall) => {
        billed = billed.then(() => this.bill(context, model, tokens, isNewCall)).catch((error) => stop.abort(error));
      },
    });
    const start: ActiveRun['start'] = (sessionRequest, watch) => {
      const onEvent = (event: ClaudeEvent): void => {
        try {
          watch?.(event);
          transcript.follow(event);
        } catch (error) {
          stop.abort(error);
        }
        // Answered tool calls mean that another model call is about to begin.
        if (event.type === 'user')
          billed = billed
            .then(() => this.usageTracker.requireBudget(serverId, context.principal))
            .catch((error) => stop.abort(error));
      };
      return runSession({ program, settings, scratch, signal, onEvent }, sessionRequest);
    };
    try {
      reporter.bar('Starting Claude Code', 0);
      const active = { run, context, reporter, transcript, scratch, signal, start };
      return await (mode === 'code' ? this.code(active) : this.mcp(active));
    } finally {
      clearTimeout(timer);
      await billed;
      await this.folders.close(run);
    }
  }

  private async mcp(active: ActiveRun): Promise<string> {
    const { run, context, reporter, transcript, signal } = active;
    const prompt = await this.api.opening(context, run.prompt);
    // `@path` in a prompt attaches a file of the working directory even with no tools, so that is an empty one.
    // It is outside the data folder, which may lie in somebody's repository.
    const cwd = await mkdtemp(join(tmpdir(), 'lodewright-claude-'));
    let calling: Promise<unknown> = Promise.resolve();
    const call = async (request: ToolRequest): Promise<ToolAnswer> => {
      signal.throwIfAborted();
      const { name: tool, input } = request;
      const calledAt = Date.now();
      const outcome = await this.door.call(context, tool, input, signal);
      reporter.step({
        kind: 'tool',
        turn: transcript.turn,
        tool,
        input,
        ...outcome,
        durationMs: Date.now() - calledAt,
      });
      return answerTo(request, outcome);
    };
    const { startRunServer } = await import('./run-server.ts');
    // In order, as in an `api` run: a call must see the taint of the one before it.
    const server = await startRunServer(context.tools, (request) => {
      const answer = calling.then(() => call(request));
      calling = answer.catch(() => undefined);
      return answer;
    });
    try {
      const mcpServers = {
        [MCP_NAME]: { type: 'http', url: server.url, headers: { Authorization: `Bearer ${server.secret}` } },
      };
      return await active.start({ cwd, system: SYSTEM_PROMPT, prompt, builtInTools: [], mcpServers, deny: [] });
    } finally {
      server.close();
      await calling;
      await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async code(active: ActiveRun): Promise<string> {
    const codeRun = await prepareCodeRun(active.run, this.workspace.current(), active.scratch, active.signal);
    const reply = await active.start(codeRun.sessionRequest, (event) => codeRun.watch(event));
    if (reply !== '') active.reporter.say(reply);
    return reply;
  }

  private async bill(
    { id, serverId, principal }: Context,
    model: string,
    tokens: Tokens,
    isNewCall: boolean,
  ): Promise<void> {
    await this.usageTracker.add(serverId, principal, model, tokens, isNewCall ? 1 : 0);
    await this.db.run.update({ where: { id }, data: increments(tokens), select: { id: true } });
  }
}
