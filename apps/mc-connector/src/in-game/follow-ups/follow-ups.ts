import { type InputOf, offerFollowUps, plainWording, type Player } from '@lodewright/contracts';
import type { Span } from '@lodewright/minecraft';
import { Handles, inBackground } from '@lodewright/service';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { Chat } from '../../game/chat/chat.ts';
import { button, newCode, Trigger } from '../../game/chat/trigger.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';

const KEY = 'follow-ups';
const POLL_MS = 1_000;
/** After this, a line of chat is more likely meant for a friend. */
const QUESTION_MINUTES = 10;
const UNDO_MINUTES = 30;
const MAX_OFFERS = 500;
const MAX_LABEL = 80;

/** One thing that an operator can do after a run. It is stored as JSON. */
interface Offer {
  /** A `question` is answered by a line of chat, and the others are buttons. */
  kind: 'question' | 'choice' | 'undo';
  player: Player;
  run: string;
  code: number;
  until: number;
  answer?: string;
}

/** By a player's UUID, the run whose question their next line answers. */
export type Questions = ReadonlyMap<string, string>;

const grey = (text: string): Span => ({ text, style: { color: 'gray' } });

/** The agent's open questions, and the buttons after its replies. They outlast a restart. */
@Injectable()
export class FollowUps implements OnModuleDestroy {
  onClick: (offer: Offer) => Promise<void> = () => Promise.resolve();
  private offers: Offer[] = [];
  private loading?: Promise<void>;
  private timer?: NodeJS.Timeout;
  private readonly trigger: Trigger;

  constructor(
    private readonly chat: Chat,
    private readonly store: KeyValueStore,
    rcon: Rcon,
  ) {
    this.trigger = new Trigger(rcon, 'lw_next');
    rcon.onConnect(() =>
      inBackground(
        "take up the agent's questions",
        this.load().then(() => this.watch()),
      ),
    );
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  get questions(): Questions {
    const open = this.offers.filter(({ kind, until }) => kind === 'question' && until > Date.now());
    return new Map(open.map(({ player, run }) => [player.uuid, run]));
  }

  @Handles(offerFollowUps)
  async offer({ run, player, choices, canUndo }: InputOf<typeof offerFollowUps>): Promise<Record<string, never>> {
    await this.load();
    const fresh: Offer[] = [];
    const add = (kind: Offer['kind'], minutes: number, answer?: string): string => {
      const code = newCode();
      fresh.push({ kind, player, run, code, answer, until: Date.now() + minutes * 60_000 });
      return this.trigger.commandFor(code);
    };
    const spans = (choices ?? []).map(({ label, answer }) =>
      button(plainWording(label).slice(0, MAX_LABEL), 'aqua', add('choice', QUESTION_MINUTES, answer)),
    );
    if (choices) add('question', QUESTION_MINUTES);
    if (choices) spans.push(grey('Your next line in chat is the answer.'));
    const hover = `Takes back the blocks of this reply. After ${UNDO_MINUTES} minutes, ask the agent.`;
    if (canUndo) spans.push(button('Undo', 'gold', add('undo', UNDO_MINUTES), hover));
    await this.keep([...(choices ? this.withoutQuestionTo(player) : this.offers), ...fresh].slice(-MAX_OFFERS));
    this.watch();
    await this.trigger.open(player);
    await this.chat.show(spans.flatMap((span) => [{ text: ' ' }, span]).slice(1), player.name);
    return {};
  }

  /** Once it is answered, or the player has asked for something else. */
  async closeQuestionTo(player: Player): Promise<void> {
    await this.keep(this.withoutQuestionTo(player));
  }

  private withoutQuestionTo({ uuid }: Player): Offer[] {
    return this.offers.filter(({ kind, player }) => kind === 'undo' || player.uuid !== uuid);
  }

  private async keep(offers: Offer[]): Promise<void> {
    const isSame = offers.length === this.offers.length && offers.at(-1) === this.offers.at(-1);
    this.offers = offers;
    if (!isSame) await this.store.put(KEY, offers);
  }

  private load(): Promise<void> {
    return (this.loading ??= this.store.get<Offer[]>(KEY).then(
      (offers) => void (this.offers = offers ?? []),
      (error: unknown) => {
        this.loading = undefined;
        throw error;
      },
    ));
  }

  private watch(): void {
    if (this.timer || this.offers.length === 0) return;
    this.timer = setTimeout(() => {
      // While the server or NATS is away, nothing can be clicked, and the next look tries again.
      void this.look()
        .catch(() => undefined)
        .then(() => ((this.timer = undefined), this.watch()));
    }, POLL_MS).unref();
  }

  private async look(): Promise<void> {
    await this.keep(this.offers.filter(({ until }) => until > Date.now()));
    if (this.offers.length === 0) return this.trigger.remove();
    const clickers = this.offers
      .filter(({ kind }) => kind !== 'question')
      .map(({ player }) => [player.uuid, player] as const);
    for (const player of new Map(clickers).values()) {
      const code = await this.trigger.take(player);
      if (code === 0) continue;
      const offer = this.offers.find((each) => each.code === code && each.player.uuid === player.uuid);
      await this.keep(this.offers.filter((each) => each !== offer));
      await (offer
        ? this.onClick(offer)
        : this.chat.show([grey('That button is used up. Ask with !agent.')], player.name));
    }
    if (this.offers.length === 0) await this.trigger.remove();
  }
}
