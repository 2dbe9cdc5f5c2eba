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
import { Fences } from '../../door/workspace/workspace.ts';
import type { Run } from '../../generated/client.ts';
import type { Tokens, ToolAnswer, ToolRequest } from '../../models/conversation.ts';
import type { RunJournal } from '../../runs/run-reporter.ts';
import { increments } from '../../runs/usage/tokens.ts';
import { Ledger } from '../../runs/usage/usage-tracker.ts';
import { answerTo, ApiRunner } from '../loop/tool-loop.ts';
import { SYSTEM_PROMPT } from '../operator/system-prompt.ts';
import { prepareCodeRun } from './code-run.ts';
import type { ClaudeEvent } from './events.ts';
import { findProgram } from './program.ts';
import { RunFolders } from './run-folders.ts';
import { type Assignment, runSession } from './session.ts';
import { MCP_NAME, Transcript } from './transcript.ts';

interface Job {
  run: Run;
  context: Context;
  journal: RunJournal;
  transcript: Transcript;
  scratch: string;
  signal: AbortSignal;
  start(assignment: Assignment, watch?: (event: ClaudeEvent) => void): Promise<string>;
}

/** An `mcp` or `code` run, in which Claude Code drives the model. */
@Injectable()
export class ClaudeRunner {
  constructor(
    private readonly door: Door,
    private readonly contexts: Contexts,
    private readonly api: ApiRunner,
    private readonly fences: Fences,
    private readonly folders: RunFolders,
    private readonly approvals: CodeRunApprovals,
    private readonly ledger: Ledger,
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  /** Returns the model's last words, tags and all. Throws a `Failure`, or the signal's reason. */
  async run(run: Run, journal: RunJournal, cancel: AbortSignal): Promise<string> {
    const { serverId } = run;
    const settings = this.settings.current['claude-code'];
    const program = findProgram(settings.executable, process.env);
    const context = await this.contexts.openFor(run);
    await this.ledger.requireBudget(serverId, context.principal);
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
      ...{ journal, mode, maxTurns: settings['max-turns'] },
      onTokens: (model, tokens, isNewCall) => {
        billed = billed.then(() => this.bill(context, model, tokens, isNewCall)).catch((error) => stop.abort(error));
      },
    });
    const start: Job['start'] = (assignment, watch) => {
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
            .then(() => this.ledger.requireBudget(serverId, context.principal))
            .catch((error) => stop.abort(error));
      };
      return runSession({ program, settings, scratch, signal, onEvent }, assignment);
    };
    try {
      journal.bar('Starting Claude Code', 0);
      const job = { run, context, journal, transcript, scratch, signal, start };
      return await (mode === 'code' ? this.code(job) : this.mcp(job));
    } finally {
      clearTimeout(timer);
      await billed;
      await this.folders.close(run);
    }
  }

  private async mcp(job: Job): Promise<string> {
    const { run, context, journal, transcript, signal } = job;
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
      journal.step({ kind: 'tool', turn: transcript.turn, tool, input, ...outcome, durationMs: Date.now() - calledAt });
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
      return await job.start({ cwd, system: SYSTEM_PROMPT, prompt, builtInTools: [], mcpServers, deny: [] });
    } finally {
      server.close();
      await calling;
      await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private async code(job: Job): Promise<string> {
    const codeRun = await prepareCodeRun(job.run, this.fences.current(), job.scratch, job.signal);
    const reply = await job.start(codeRun.assignment, (event) => codeRun.watch(event));
    if (reply !== '') job.journal.say(reply);
    return reply;
  }

  private async bill(
    { id, serverId, principal }: Context,
    model: string,
    tokens: Tokens,
    isNewCall: boolean,
  ): Promise<void> {
    await this.ledger.add(serverId, principal, model, tokens, isNewCall ? 1 : 0);
    await this.db.run.update({ where: { id }, data: increments(tokens), select: { id: true } });
  }
}
