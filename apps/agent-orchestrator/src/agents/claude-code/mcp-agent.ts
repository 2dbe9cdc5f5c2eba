import { Injectable } from '@nestjs/common';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Door } from '../../door/door.ts';
import type { ToolAnswer, ToolRequest } from '../../models/conversation.ts';
import type { Agent } from '../../runs/run-kinds.ts';
import { OperatorAgent } from '../operator/operator-agent.ts';
import { type ActiveRun, ClaudeCodeRunner } from './claude-code-runner.ts';
import { MCP_NAME } from './transcript.ts';

/** An `mcp` run: the operator's prompt and tools, in Claude Code. */
@Injectable()
export class McpAgent implements Agent {
  readonly needsWorkspace = true;

  constructor(
    private readonly door: Door,
    private readonly operator: OperatorAgent,
    private readonly runner: ClaudeCodeRunner,
  ) {}

  readonly run: Agent['run'] = (run, reporter, signal) =>
    this.runner.run(run, reporter, signal, (active) => this.work(active));

  private async work({ run, context, reporter, transcript, signal, start }: ActiveRun): Promise<string> {
    const { toolbox, ...opening } = await this.operator.opening(context, run, reporter);
    // `@path` in a prompt attaches a file of the working directory even with no tools, so that is an empty one.
    // It is outside the data folder, which may lie in somebody's repository.
    const cwd = await mkdtemp(join(tmpdir(), 'lodewright-claude-'));
    let calling: Promise<unknown> = Promise.resolve();
    const call = async (asked: ToolRequest): Promise<ToolAnswer> => {
      signal.throwIfAborted();
      const request = toolbox.unwrap(asked);
      const { name: tool, input } = request;
      const calledAt = Date.now();
      const outcome = toolbox.ownOutcome(request) ?? (await this.door.call(context, tool, input, signal));
      const durationMs = Date.now() - calledAt;
      reporter.step({ kind: 'tool', turn: transcript.turn, tool, input, ...outcome, durationMs });
      return toolbox.answerTo(request, outcome);
    };
    const { startRunServer } = await import('./run-server.ts');
    // In order, as in an `api` run: a call must see the taint of the one before it.
    const server = await startRunServer(toolbox.offered, (request) => {
      const answer = calling.then(() => call(request));
      calling = answer.catch(() => undefined);
      return answer;
    });
    try {
      const mcpServers = {
        [MCP_NAME]: { type: 'http', url: server.url, headers: { Authorization: `Bearer ${server.secret}` } },
      };
      return await start({ cwd, ...opening, builtInTools: [], mcpServers, deny: [] });
    } finally {
      server.close();
      await calling;
      await rm(cwd, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
