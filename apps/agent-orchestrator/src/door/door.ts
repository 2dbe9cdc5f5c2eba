import {
  checkDepth,
  Failure,
  NEEDS_RCON,
  outside,
  parseInput,
  type Principal,
  type ToolOutcome,
} from '@lodewright/contracts';
import { Bus, Handlers, Identity, log, toFailure } from '@lodewright/service';
import { type Caller, findTool, jsonSchemasOf, needsRcon, toolContract, type ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { closest } from 'fastest-levenshtein';
import { randomUUID } from 'node:crypto';
import { Counter } from 'prom-client';
import { AdminRule } from './approvals/admin-rule.ts';
import { ApprovalWaiter, requireApproved } from './approvals/approval-waiter.ts';
import { ApprovalRules } from './approvals/rules.ts';
import { Taint } from './approvals/taint.ts';
import { Audit, type AuditedCall, outcomeOf, rejectionIn } from './audit/audit.ts';
import { onRecord } from './audit/on-record.ts';
import { type Context, Contexts } from './contexts/contexts.ts';
import { SavedDesigns } from './designs/saved-designs.ts';
import { HiddenTexts } from './hidden-text/hidden-texts.ts';
import { markOutput, replaceMarked } from './hidden-text/hiding.ts';
import { isEchoOf } from './hidden-text/own-words.ts';
import { TagArguments } from './hidden-text/tag-arguments.ts';

const toolCalls = new Counter({
  name: 'lodewright_tool_calls_total',
  help: 'Calls through the door',
  labelNames: ['server', 'tool', 'outcome'],
});

export function permittedTool(context: Context, name: string): ToolDefinition {
  const tool = findTool(name);
  if (tool && context.tools.includes(tool)) return tool;
  if (!tool) {
    const nearest = closest(
      name.slice(0, 100),
      context.tools.map((known) => known.name),
    );
    throw new Failure('not_found', `There is no such tool. Did you mean ${nearest}?`);
  }
  if (context.isBotAlone && needsRcon(tool)) throw new Failure('needs_rcon', NEEDS_RCON);
  if (tool.approval === 'erasure') throw new Failure('refused', `${name} is refused: it takes an admin token.`);
  const cause =
    context.principal.role === 'viewer' && tool.effect !== 'read'
      ? 'a viewer token can only read. Use an operator token.'
      : `its toolset, ${tool.toolset}, is not one of those allowed here.`;
  throw new Failure('refused', `${name} is refused: ${cause}`);
}

type Fields = Record<string, unknown>;

/** Where the game rejects a command, it quotes the caller's own mistake. */
function withPlainEcho({ tool, input }: AuditedCall, marked: ToolOutcome): ToolOutcome {
  if (!rejectionIn(tool, marked)) return marked;
  const { command } = input as { command: string };
  return replaceMarked(marked, (text) => (isEchoOf(command, text) ? text : outside(text)));
}

interface CallOptions {
  /** When the caller stops waiting, in epoch milliseconds. */
  answerBy?: number;
  /** Told when the call starts to wait for an approval. */
  onHold?: (held: Promise<unknown>) => void;
  /** The caller passes on no confidential part of the result, so viewers may still read the run. */
  isExcerpted?: boolean;
}

/** A further bot may be one player's own. */
function requireFirstBot(input: unknown): void {
  const { bot, bots } = input as { bot?: string; bots?: string[] };
  if (bot !== undefined || bots !== undefined)
    throw new Failure('refused', "A vote winner commands only the server's first bot. Leave out bot and bots.");
}

/** A companion works its own body, and its task's crew. It cannot name another, which may have other owners. */
function withOwnBots(tool: ToolDefinition, input: unknown, { bot, crew }: Principal): unknown {
  const fields = jsonSchemasOf(tool).input.properties ?? {};
  return { ...(input as object), ...('bot' in fields && { bot }), ...('bots' in fields && { bots: crew }) };
}

/** A build that was approved late answers sooner, with its id to poll. */
function answeringBy(answerBy: number | undefined, input: unknown): unknown {
  const { waitSeconds } = input as { waitSeconds?: number };
  if (answerBy === undefined || waitSeconds === undefined) return input;
  return { ...(input as object), waitSeconds: Math.max(0, Math.min(waitSeconds, (answerBy - Date.now()) / 1000 - 2)) };
}

/** Every tool call passes through here, whoever makes it. */
@Injectable()
export class Door {
  private ownHandlers: ReturnType<Handlers['tools']> | undefined;

  constructor(
    private readonly taint: Taint,
    private readonly texts: HiddenTexts,
    private readonly tagArguments: TagArguments,
    private readonly designs: SavedDesigns,
    private readonly audit: Audit,
    private readonly adminRule: AdminRule,
    private readonly contexts: Contexts,
    private readonly rules: ApprovalRules,
    private readonly waiter: ApprovalWaiter,
    private readonly handlers: Handlers,
    private readonly bus: Bus,
    private readonly identity: Identity,
  ) {}

  /** A tool's failure is part of the outcome. Result and error alike are safe to show to a privileged model. */
  async call(
    context: Context,
    name: string,
    given: unknown,
    signal?: AbortSignal,
    { answerBy, onHold, isExcerpted }: CallOptions = {},
  ): Promise<ToolOutcome> {
    const call: AuditedCall = { context, tool: name, input: undefined, startedAt: performance.now() };
    let auditId: bigint | undefined;
    let outcome: ToolOutcome;
    try {
      checkDepth(given);
      call.input = onRecord(name, given);
      const meant = await this.designs.expand(context, permittedTool(context, name).name, given ?? {});
      const tool = permittedTool(context, meant.tool);
      const isRun = context.kind === 'run';
      // First, since a refusal can tell as much as a result.
      if (isRun && tool.toolset === 'admin') await this.contexts.noteConfidential(context.id);
      let input = await this.tagArguments.resolve(context, tool, parseInput(tool.input, meant.input));
      if (context.principal.role === 'companion') input = withOwnBots(tool, input, context.principal);
      if (context.principal.role === 'vote-winner') requireFirstBot(input);
      let tainted = await this.taint.check(context, tool);
      input = await this.adminRule.pin(context, tool, input);
      const request = await this.rules.ofCall(context, tool, input, tainted);
      if (request && context.kind === 'rule')
        throw new Failure(
          'refused',
          `Nothing ran: it needs an approval, and a rule never waits for one. ${request.reason}`,
        );
      if (context.kind === 'rule') input = answeringBy(answerBy, input);
      if (request) {
        const held = this.waiter.hold(context, request, { signal, answerBy });
        onHold?.(held);
        requireApproved((call.approval = await held));
        // The context may have been tainted or closed meanwhile.
        tainted = await this.taint.check(context, tool);
        input = answeringBy(answerBy, input);
      }
      if (tool.effect !== 'read') auditId = await this.audit.begin(call);
      const { id: contextId, kind: contextKind, principal, player, serverId } = context;
      const caller = { contextId, contextKind, principal, player, tainted, serverId, signal, answerBy };
      await this.texts.noteOwn(context, tool, input);
      let output = (await this.dispatch(tool, input, caller)) as Fields;
      if (tool.takesDesign) output = await this.designs.keep(context, tool, meant.input, output, tainted);
      if (isRun && !isExcerpted && tool.isConfidential?.(output)) await this.contexts.noteConfidential(context.id);
      if (tool.showsWorld?.(input as Fields, output)) await this.taint.markWorldShown(context);
      if (tool.taints && (tool.taintsOnly?.(input) ?? true)) await this.taint.mark(context);
      outcome = { result: markOutput(tool.output, tool.output.parse(output)) as ToolOutcome['result'] };
    } catch (error) {
      outcome = { error: toFailure(error).toJSON() };
    }
    return this.conclude(call, auditId, outcome);
  }

  private async conclude(call: AuditedCall, auditId: bigint | undefined, marked: ToolOutcome): Promise<ToolOutcome> {
    const { context } = call;
    const tool = findTool(call.tool)?.name ?? 'unknown';
    const fault = marked.error ?? rejectionIn(tool, marked);
    toolCalls.inc({ server: context.serverId, tool, outcome: outcomeOf(fault) });
    const plain = <Value>(value: Value): Value => replaceMarked(value, (text) => text);
    try {
      await this.audit.end(call, auditId, plain(fault));
      return context.plainText ? plain(marked) : await this.texts.hide(context.id, withPlainEcho(call, marked));
    } catch (error) {
      const failure = toFailure(error);
      if (auditId === undefined) return { error: failure.toJSON() };
      log.error({ tool }, 'A write was sent, but its outcome could not be stored');
      const message = `The call was sent, but its outcome is lost. Check before repeating it. ${failure.message}`;
      return { error: { code: 'outcome_unknown', message } };
    }
  }

  private dispatch(tool: ToolDefinition, input: unknown, caller: Caller): unknown {
    this.ownHandlers ??= this.handlers.tools();
    const own = this.ownHandlers.find(({ handled }) => handled === tool);
    if (own && (this.identity.hasWorkspace || !toolContract(tool).needsWorkspace)) return own.call(input, caller);
    const { contextId, contextKind, principal, player, tainted } = caller;
    const call = { caller: { contextId, contextKind, principal, player, tainted }, input };
    return this.bus.request(toolContract(tool), caller.serverId, call, { signal: caller.signal, id: randomUUID() });
  }
}
