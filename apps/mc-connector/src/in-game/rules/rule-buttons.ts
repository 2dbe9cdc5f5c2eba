import { Failure, plainWording, type Player } from '@lodewright/contracts';
import { printableLine, uuidFromInts } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { type Caller, offerButtons, type ToolInput } from '@lodewright/tools';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Chat, problem, styled } from '../../game/chat/chat.ts';
import { button, newCode, Trigger } from '../../game/chat/trigger.ts';
import { GamePoll } from '../../game/events/game-poll.ts';
import { numbersIn, rowsIn } from '../../game/players/place-replies.ts';
import { Players } from '../../game/players/players.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { Poller } from './poller.ts';
import { ruleOf } from './rule-of.ts';
import { WatchedRules } from './watched-rules.ts';

const OBJECTIVE = 'lw_rule';
const POLL_MS = 600;
const MAX_OFFERS = 2_000;

interface Offer {
  rule: string;
  player: Player;
  /** Each button's label, by its code. */
  labels: Map<number, string>;
  until: number;
}

/** Buttons that rules offer. A click is read from the game, so nothing can forge one. */
@Injectable()
export class RuleButtons implements OnModuleDestroy {
  private readonly poller = new Poller(() => this.look().then(() => POLL_MS));
  private readonly trigger: Trigger;
  private offers: Offer[] = [];
  /** An earlier connector may have left it. */
  private mayHaveObjective = true;

  constructor(
    private readonly chat: Chat,
    private readonly game: GamePoll,
    private readonly players: Players,
    private readonly rcon: Rcon,
    private readonly rules: WatchedRules,
  ) {
    this.trigger = new Trigger(rcon, OBJECTIVE);
  }

  onModuleDestroy(): void {
    this.poller.stop();
  }

  @Tool(offerButtons)
  async offer(
    { message, buttons, seconds, ...input }: ToolInput<typeof offerButtons>,
    caller: Caller,
  ): Promise<Record<string, never>> {
    if (this.offers.length >= MAX_OFFERS)
      throw new Failure('busy', `${MAX_OFFERS} offers are open. Give fewer seconds.`);
    const player = await this.players.named(input.player);
    const labels = new Map(buttons.map((label) => [newCode(), label]));
    await this.poller.inTurn(async () => {
      this.offers.push({ rule: ruleOf(caller), player, labels, until: Date.now() + seconds * 1000 });
      this.mayHaveObjective = true;
      await this.trigger.open(player);
    });
    const spans = [...labels].flatMap(([code, label]) => [
      { text: ' ' },
      button(printableLine(plainWording(label)), 'aqua', this.trigger.commandFor(code)),
    ]);
    await this.chat.show([...styled(message), ...spans], player.name);
    return {};
  }

  private async look(): Promise<void> {
    this.offers = this.offers.filter(({ rule, until }) => until > Date.now() && this.rules.isOn(rule));
    if (this.rcon.link.status.state !== 'connected') return;
    if (this.offers.length === 0) {
      if (this.mayHaveObjective && this.rules.all?.length !== 0) await this.trigger.remove();
      return void (this.mayHaveObjective = false);
    }
    const online = this.game.last?.players ?? [];
    if (online.length === 0) return;
    // Only a hint: each click is then read for its own player.
    const reply = await this.rcon.read(`execute as @a[scores={${OBJECTIVE}=1..}] run data get entity @s UUID`);
    const clickers = rowsIn(reply, 'UUID').map((row) => uuidFromInts(numbersIn(row)));
    for (const { name, uuid } of online) if (clickers.includes(uuid)) await this.take({ name, uuid });
  }

  private async take(player: Player): Promise<void> {
    const [code, at] = [await this.trigger.take(player), new Date().toISOString()];
    const offer = this.offers.find((each) => each.player.uuid === player.uuid && each.labels.has(code));
    if (!offer) return code === 0 ? undefined : this.chat.show(problem('That button is used up.'), player.name);
    this.offers = this.offers.filter((each) => each !== offer);
    const position = await this.game.placeOf(player);
    const happening = { kind: 'button', at, proved: true, player, position, button: offer.labels.get(code) };
    if (position) this.rules.fire([{ id: offer.rule, trigger: -1 }], happening);
  }
}
