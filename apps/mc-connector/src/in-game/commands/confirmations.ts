import { Failure, type Player } from '@lodewright/contracts';
import { playerSelector } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Chat } from '../../game/chat/chat.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { confirmationRequest } from './notices.ts';
import { commandKey, type TypedCommand } from './typed-command.ts';

const OBJECTIVE = 'lw_ok';
const CONFIRM_SECONDS = 60;
const MAX_PENDING_PER_PLAYER = 5;
const POLL_MS = 250;
// The reply starts with a display name, so it is read from its end.
const SCORE = new RegExp(String.raw` has (-?\d+) \[${OBJECTIVE}\]\s*$`);

type Answer = 'confirmed' | 'expired' | 'withdrawn';

interface Pending {
  player: Player;
  key: string;
  code: number;
  settle(answer: Answer): void;
}

/**
 * A log line can be forged, so its player confirms it: they alone are shown a random number, and set their own
 * trigger score to it. The score is read back by RCON, never from the log.
 */
@Injectable()
export class Confirmations implements OnModuleDestroy {
  private readonly pending = new Set<Pending>();
  private polling = false;

  constructor(
    private readonly rcon: Rcon,
    private readonly chat: Chat,
  ) {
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
      code: randomInt(100_000_000, 2 ** 31),
      settle: (outcome) => {
        clearTimeout(timer);
        this.pending.delete(request);
        resolve(outcome);
      },
    };
    this.pending.add(request);

    try {
      await this.rcon.write(`scoreboard objectives add ${OBJECTIVE} trigger`);
      await this.rcon.write(`scoreboard players enable ${playerSelector(player.name)} ${OBJECTIVE}`);
      const trigger = `/trigger ${OBJECTIVE} set ${request.code}`;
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
    const score = `${playerSelector(player.name)} ${OBJECTIVE}`;
    const value = Number(SCORE.exec(await this.rcon.read(`scoreboard players get ${score}`))?.[1] ?? 0);
    if (value === 0) return;
    const confirmed = this.pendingFor(player).find(({ code }) => code === value);
    // A trigger locks after one use. It opens again for the player's other requests, or after a stale button.
    await this.rcon.write(`scoreboard players reset ${score}`);
    if (this.pendingFor(player).some((request) => request !== confirmed)) {
      await this.rcon.write(`scoreboard players enable ${score}`);
    }
    confirmed?.settle('confirmed');
  }

  private async removeObjectiveIfIdle(): Promise<void> {
    if (this.pending.size === 0) await this.rcon.write(`scoreboard objectives remove ${OBJECTIVE}`);
  }
}
