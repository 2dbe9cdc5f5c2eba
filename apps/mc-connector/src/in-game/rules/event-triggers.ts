import type { GameEvent, Happening } from '@lodewright/contracts';
import { inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { GameEvents } from '../../game/events/game-events.ts';
import { GamePoll } from '../../game/events/game-poll.ts';
import { PlayerWatch } from '../../game/events/player-watch.ts';
import { Causes } from './causes.ts';
import { ClaimChecks } from './claim-checks.ts';
import { WatchedRules } from './watched-rules.ts';

/** Passes the game's events on to the rules that listen for them. */
@Injectable()
export class EventTriggers {
  constructor(
    private readonly causes: Causes,
    private readonly checks: ClaimChecks,
    private readonly game: GamePoll,
    private readonly rules: WatchedRules,
    private readonly watch: PlayerWatch,
    events: GameEvents,
  ) {
    events.onEvent((event, isEcho) => inBackground('pass an event to rules', this.hear(event, isEcho)));
  }

  private async hear(event: GameEvent, isEcho: boolean): Promise<void> {
    if (isEcho && !event.proved) return;
    const listening = this.rules.listeningFor('event').filter(({ on }) => on.event === event.kind);
    if (listening.length > 0) await this.pass(event, isEcho, listening);
    if (event.kind === 'player_joined' && event.proved && event.player.uuid)
      await this.checks.countDeaths({ name: event.player.name, uuid: event.player.uuid });
  }

  /** An echo is a proof that came after its claim had been passed on. */
  private async pass(
    event: GameEvent,
    isEcho: boolean,
    listening: ReturnType<typeof this.rules.listeningFor<'event'>>,
  ): Promise<void> {
    const isDeath = event.kind === 'player_died';
    // A death is counted even when it is proved, so that no later claim can take its place.
    const isConfirmed = (!event.proved || isDeath) && (await this.checks.confirm(event).catch(() => false));
    const proved = isConfirmed || (event.proved && !(isEcho && isDeath));
    if (isEcho && !proved) return;
    const targets = listening
      .filter(({ on }) => !(isEcho && on.unproved))
      .map(({ id, trigger, on }) => ({ id, trigger, isUnproved: !proved && !on.unproved }));
    const isCounted = targets.every(({ isUnproved }) => isUnproved);
    const happening = isCounted ? { kind: event.kind, at: event.at, proved } : this.complete(event, proved);
    this.rules.fire(targets, happening, this.causes.of(event.kind, 'player' in event ? event.player : undefined));
  }

  /** Code may rely on a player's UUID and position. Undefined if the game knows of no such player. */
  private async complete(event: GameEvent, proved: boolean): Promise<Happening | undefined> {
    const happening = { ...event, proved, id: undefined, inventory: undefined, inventoryAt: undefined };
    if (!('player' in event)) return happening;
    const { name, uuid = this.game.last?.players.find((online) => online.name === name)?.uuid } = event.player;
    if (!uuid) return undefined;
    const player = { name, uuid };
    if (event.kind === 'player_left') return { ...happening, player };
    const exact = event.kind === 'player_died' || event.kind === 'dimension_changed' ? event.position : undefined;
    const position = exact ?? (await this.game.placeOf(player)) ?? this.watch.lastPlaceOf(name);
    return position && { ...happening, player, position };
  }
}
