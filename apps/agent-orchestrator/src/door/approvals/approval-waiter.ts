import { askOperators, Failure, type Principal, stopAsking, type Verdict } from '@lodewright/contracts';
import { Bus, inBackground, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Approval as Row } from '../../generated/client.ts';
import type { Context } from '../contexts/contexts.ts';
import { type ApprovalRequest, Approvals, verdictOf } from './approvals.ts';

const POLL_MS = 250;
/** Of a caller's time, what is kept for running the call once it is approved. */
const RUNNING_MS = 6_000;
/** Above the longest command that RCON takes. */
const MAX_SHOWN_IN_CHAT = 1_500;

export interface WaitOptions {
  signal?: AbortSignal;
  /** When the caller stops waiting, in epoch milliseconds. */
  answerBy?: number;
}

const UNAPPROVED: Record<string, string> = {
  denied: 'an operator denied it. Do not try to reach the same end another way.',
  expired: "it needs an operator's approval, and nobody answered in time. Say so, and do not try another way.",
  withdrawn: 'it was stopped while it waited for an approval.',
};

export function requireApproved({ status }: Verdict): void {
  if (status !== 'approved') throw new Failure('refused', `Nothing ran: ${UNAPPROVED[status]}`);
}

function endingOf({ status, decidedBy }: Verdict): string {
  if (decidedBy) return `${decidedBy.name} ${status} it.`;
  return status === 'expired' ? 'Nobody answered, so it is denied.' : 'It was withdrawn.';
}

/** Keeps a call waiting until somebody answers, in the game or over REST. */
@Injectable()
export class ApprovalWaiter {
  constructor(
    private readonly approvals: Approvals,
    private readonly settings: SettingsStore,
    private readonly bus: Bus,
  ) {}

  async hold(
    context: Context,
    request: ApprovalRequest,
    { signal, answerBy = Infinity }: WaitOptions,
  ): Promise<Verdict> {
    const end = Math.min(Date.now() + this.settings.current.approvals['wait-seconds'] * 1000, answerBy - RUNNING_MS);
    if (end <= Date.now())
      throw new Failure(
        'refused',
        'Nothing ran: it needs an approval, and no time is left. Make it a call of its own.',
      );
    return this.awaitAnswer(await this.approvals.open(context, request, new Date(end)), signal);
  }

  async awaitAnswer(row: Row, signal: AbortSignal | undefined): Promise<Verdict> {
    const over = new AbortController();
    const asking = this.askInGame(row, over.signal);
    try {
      while (row.status === 'pending') {
        await sleep(POLL_MS);
        if (signal?.aborted) await this.approvals.end(row.id, 'withdrawn');
        else if (Date.now() >= row.expiresAt.getTime()) await this.approvals.end(row.id, 'expired');
        row = await this.approvals.renew(row.id);
      }
      return verdictOf(row);
    } finally {
      over.abort();
      const notice = { id: row.id, ending: endingOf(verdictOf(row)) };
      inBackground(
        'tell operators how a held call ended',
        asking.then(() => this.bus.request(stopAsking, row.serverId, notice)),
      );
    }
  }

  private async askInGame(row: Row, over: AbortSignal): Promise<void> {
    const { name, role } = row.principal as Principal;
    const question = {
      id: row.id,
      asker: `${name} (${role.replace('-', ' ')})`,
      reason: row.reason,
      what: `${row.tool}: ${row.what.slice(0, MAX_SHOWN_IN_CHAT)}`,
      omitted: Math.max(0, row.what.length - MAX_SHOWN_IN_CHAT),
    };
    for (; !over.aborted; await sleep(POLL_MS)) {
      try {
        const seconds = Math.round((row.expiresAt.getTime() - Date.now()) / 1000);
        const { answer } = await this.bus.request(askOperators, row.serverId, { ...question, seconds });
        if (!answer) continue;
        const by = { role: 'operator', id: `player:${answer.player.uuid}`, name: answer.player.name } as const;
        await this.approvals.end(row.id, answer.approved ? 'approved' : 'denied', by);
        return;
      } catch {
        // While the game is away, the call can still be answered over REST.
      }
    }
  }
}
