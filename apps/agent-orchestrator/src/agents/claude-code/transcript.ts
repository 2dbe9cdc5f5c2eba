import { Failure, type Step } from '@lodewright/contracts';
import { findTool } from '@lodewright/tools';
import type { Tokens } from '../../models/conversation.ts';
import type { RunReporter } from '../../runs/run-reporter.ts';
import { perKind, usageOf } from '../../runs/usage/tokens.ts';
import { type Block, type ClaudeEvent, notLoggedIn, type Result } from './events.ts';

export const MCP_NAME = 'minecraft';

interface TranscriptOptions {
  reporter: Pick<RunReporter, 'step' | 'say' | 'bar'>;
  mode: 'mcp' | 'code';
  maxTurns: number;
  /** `isNewCall` is false for the rest that only the final result reports. */
  onTokens(model: string, tokens: Tokens, isNewCall: boolean): void;
}

/** Follows Claude Code's events as they come, for the boss bar, the steps and the usage. */
export class Transcript {
  turn = 0;

  private model = 'unknown';
  private refusals = 0;
  private counted = usageOf();
  private readonly messages = new Set<string>();
  private readonly calls = new Map<string | undefined, Pick<Step, 'tool' | 'input'> & { at: number }>();

  constructor(private readonly options: TranscriptOptions) {}

  /** Throws a `Failure` when the run should not go on. */
  follow(event: ClaudeEvent): void {
    if (event.type === 'system') return this.system(event);
    if (event.type === 'result') return this.finish(event);
    if (event.type === 'user') return event.message.content.forEach((block) => this.answered(block));
    const { id, model, content, usage } = event.message;
    // Claude Code words its own errors as messages, and repeats them in the result.
    if (model === '<synthetic>') return;
    // There is one event for each block of a message.
    if (!this.messages.has(id)) {
      this.turn = this.messages.add(id).size;
      this.model = model;
      this.counted = usageOf(this.counted, usage ?? usageOf());
      this.options.reporter.step({ kind: 'model', turn: this.turn, usage: usage && usageOf(usage) });
      if (usage) this.options.onTokens(model, usage, true);
    }
    for (const block of content) this.said(block);
  }

  private system(event: Extract<ClaudeEvent, { type: 'system' }>): void {
    const { subtype, mcp_servers: servers, error_status: status } = event;
    // It would retry a refused token for minutes. One retry is left to it, in which it may refresh the host's login.
    if (subtype === 'api_retry' && status === 401 && this.refusals++ > 0) throw notLoggedIn();
    if (subtype === 'api_retry') this.show('the model is busy, trying again');
    if (subtype !== 'init') return;
    if (this.options.mode === 'mcp' && servers.find(({ name }) => name === MCP_NAME)?.status !== 'connected') {
      throw new Failure(
        'claude_mcp_failed',
        "Claude Code could not reach this run's MCP server, so it had no tools. Check that no firewall or Claude Code policy blocks 127.0.0.1.",
      );
    }
    this.show('thinking');
  }

  private said({ type, text = '', id, name = '', input }: Block): void {
    const { reporter, mode } = this.options;
    if (type === 'text' && text.trim() !== '') {
      reporter.step({ kind: 'text', turn: this.turn, text: text.trim() });
      if (mode === 'mcp') reporter.say(text.trim());
    }
    if (type !== 'tool_use') return;
    const tool = name.replace(`mcp__${MCP_NAME}__`, '').slice(0, 64);
    const inner =
      tool === 'call_tool' ? findTool(String((input as { name?: unknown } | null | undefined)?.name)) : undefined;
    this.show(inner?.name ?? tool);
    // A call that reaches the MCP server is recorded there, with its whole outcome.
    if (mode === 'code') this.calls.set(id, { tool, input, at: Date.now() });
  }

  private answered({ tool_use_id: id, is_error: isError }: Block): void {
    const call = this.calls.get(id);
    if (call) {
      const error = isError
        ? { code: 'tool_failed', message: 'Claude Code refused this call, or it failed.' }
        : undefined;
      const { tool, input, at } = call;
      this.options.reporter.step({ kind: 'tool', turn: this.turn, tool, input, error, durationMs: Date.now() - at });
    }
    if (id) this.show('thinking');
  }

  /** A message's event comes before its output is counted, so the result holds more than their sum. */
  private finish(result: Result): void {
    const tokens = perKind((kind) => Math.max(0, (result.usage?.[kind] ?? 0) - this.counted[kind]));
    if (usageOf(tokens).totalTokens > 0) this.options.onTokens(this.model, tokens, false);
  }

  private show(activity: string): void {
    const { reporter, maxTurns } = this.options;
    const turn = Math.min(this.turn + (activity === 'thinking' ? 1 : 0), maxTurns);
    reporter.bar(`Turn ${turn}/${maxTurns}: ${activity}`, turn / maxTurns);
  }
}
