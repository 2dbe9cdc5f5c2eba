import { Failure } from '@lodewright/contracts';
import { inBackground } from '@lodewright/service';
import type { ToolDefinition } from '@lodewright/tools';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { type Context, Contexts } from '../contexts/contexts.ts';
import { ApprovalWaiter } from './approval-waiter.ts';
import { Approvals } from './approvals.ts';

/** Long enough to read the refusal in a chat, and to find the game or the dashboard. */
const ASKING_MINUTES = 5;

const QUESTION = {
  rule: 'taint',
  reason:
    'Its MCP session has read text that a player may have written. Approve only if the chat that read it is over, or you trust that text.',
  what: 'Let this session run commands and build again. The refused call is not run.',
} as const;

/** Keeps privilege from a context that has read outside text. A person can give it back to an MCP session. */
@Injectable()
export class Taint implements OnModuleDestroy {
  private readonly stopping = new AbortController();

  constructor(
    private readonly contexts: Contexts,
    private readonly approvals: Approvals,
    private readonly waiter: ApprovalWaiter,
  ) {}

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  async mark({ id, kind }: Context): Promise<void> {
    // First, so that no yes to an earlier question covers this text.
    if (kind === 'mcp') await this.approvals.withdraw(id, 'taint');
    await this.contexts.taint(id);
  }

  async markWorldShown({ id, kind }: Context): Promise<void> {
    // A REST call's context ends with it.
    if (kind !== 'rest') await this.contexts.noteWorldShown(id);
  }

  /** Whether a write comes from a context that has read outside text or seen the world. Privilege is refused after the first. */
  async check(context: Context, tool: ToolDefinition): Promise<boolean> {
    if (tool.effect === 'read') return false;
    const { tainted, worldShown } = await this.contexts.taintOf(context.id);
    if (!tainted || tool.effect !== 'privileged') return tainted || worldShown;
    const fix =
      context.kind === 'mcp'
        ? await this.askToClear(context, tool)
        : 'Start a new one (in the game, !agent fresh PROMPT), and do privileged work before reading such text.';
    throw new Failure(
      'refused',
      `${tool.name} is refused: this run or session has read text that a player may have written. ${fix}`,
    );
  }

  private async askToClear(context: Context, { name }: ToolDefinition): Promise<string> {
    const status = await this.approvals.standing(context.id, 'taint');
    if (status === 'denied') return `An operator declined to clear that. Ask again in ${ASKING_MINUTES} minutes.`;
    if (!status) {
      const end = new Date(Date.now() + ASKING_MINUTES * 60_000);
      const row = await this.approvals.open(context, { ...QUESTION, tool: name }, end);
      inBackground('ask to clear a taint', this.waiter.awaitAnswer(row, this.stopping.signal));
    }
    return `A person can clear that: an approval now waits in the game or on the dashboard, for up to ${ASKING_MINUTES} minutes. Tell the user, and call again once they have approved it.`;
  }
}
