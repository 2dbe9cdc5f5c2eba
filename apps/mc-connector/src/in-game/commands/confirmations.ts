import { Failure, type Player } from '@lodewright/contracts';
import { inBackground } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chat } from '../../game/chat/chat.ts';
import { newCode, Trigger } from '../../game/chat/trigger.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { confirmationRequest } from './notices.ts';
import { commandKey, type TypedCommand } from './typed-command.ts';

const CONFIRM_SECONDS = 60;
const MAX_PENDING_PER_PLAYER = 5;
const POLL_MS = 250;

type Answer = 'confirmed' | 'expired' | 'withdrawn';

interface Pending {
  player: Player;
  key: string;
  code: number;
  settle(answer: Answer): void;
}

/** A log line can be forged, so its player confirms it with a button. */
@Injectable()
export class Confirmations implements OnModuleDestroy {
  private readonly pending = new Set<Pending>();
  private readonly trigger: Trigger;
  private polling = false;

  constructor(
    rcon: Rcon,
    private readonly chat: Chat,
  ) {
    this.trigger = new Trigger(rcon, 'lw_ok');
    rcon.onConnect(() => inBackground('remove a leftover objective', this.removeObjectiveIfIdle()));
  }

  onModuleDestroy(): void {
    for (const request of this.pending) request.settle('withdrawn');
  }

  async ask(player: Player, command: TypedCommand): Promise<Answer> {
    if (this.pendingFor(player).length >= MAX_PENDING_PER_PLAYER) {
      throw new Failure(
        'busy',
        `${MAX_PENDING_PER_PLAYER} commands already wait for your confirmation. Try again in a minute.`,
      );
    }
    let resolve: (answer: Answer) => void;
    const answer = new Promise<Answer>((settle) => (resolve = settle));
    const timer = setTimeout(() => request.settle('expired'), CONFIRM_SECONDS * 1000);
    const request: Pending = {
      player,
      key: commandKey(player.uuid, command),
      code: newCode(),
      settle: (outcome) => {
        clearTimeout(timer);
        this.pending.delete(request);
        resolve(outcome);
      },
    };
    this.pending.add(request);

    try {
      await this.trigger.open(player);
      const trigger = this.trigger.commandFor(request.code);
      await this.chat.show(confirmationRequest(command, trigger, CONFIRM_SECONDS), player.name);
    } catch (error) {
      request.settle('withdrawn');
      throw error;
    }
    if (!this.polling) inBackground('read confirmations', this.poll());
    return answer;
  }

  /** Drops the request for a command that the bot has heard after all. False if none was waiting. */
  withdraw(key: string): boolean {
    const request = [...this.pending].find((candidate) => candidate.key === key);
    request?.settle('withdrawn');
    return request !== undefined;
  }

  private pendingFor(player: Player): Pending[] {
    return [...this.pending].filter((request) => request.player.uuid === player.uuid);
  }

  private async poll(): Promise<void> {
    this.polling = true;
    while (this.pending.size > 0) {
      await sleep(POLL_MS);
      const players = new Map([...this.pending].map(({ player }) => [player.uuid, player]));
      // While the server is away nothing can be confirmed, and the requests run out by themselves.
      await Promise.allSettled([...players.values()].map((player) => this.check(player)));
    }
    this.polling = false;
    await this.removeObjectiveIfIdle();
  }

  private async check(player: Player): Promise<void> {
    const value = await this.trigger.take(player);
    const confirmed = this.pendingFor(player).find(({ code }) => code === value);
    confirmed?.settle('confirmed');
  }

  private async removeObjectiveIfIdle(): Promise<void> {
    if (this.pending.size === 0) await this.trigger.remove();
  }
}
