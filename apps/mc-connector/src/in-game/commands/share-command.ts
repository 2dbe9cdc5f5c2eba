import { distance, textOf } from '@lodewright/body';
import { Failure, plainWording, type Player } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { starterInChat } from '../../bots/jobs/job-record.ts';
import { Containers } from '../../bots/map/containers.ts';
import { WorldMap } from '../../bots/map/world-map.ts';
import type { Bot } from '../../bots/registry/bot-factory.ts';
import { PlayerTools } from '../../game/players/player-tools.ts';
import { Areas } from '../../game/world/areas.ts';

const RADIUS = 12;

/** `!bot share` and `!bot unshare`, on the container nearest to the player. */
@Injectable()
export class ShareCommand {
  constructor(
    private readonly areas: Areas,
    private readonly map: WorldMap,
    private readonly containers: Containers,
    private readonly players: PlayerTools,
  ) {}

  /** It gives what to tell the player. The bot goes there only if it has never looked inside. */
  async set(player: Player, { connection, jobs, lock }: Bot, share: boolean): Promise<string> {
    const state = await this.players.placeOf(player);
    const place = { x: state.x, y: state.y, z: state.z, dimension: plainWording(state.dimension) };
    const [remembered, seen] = await Promise.all([
      this.map.landmarks(place, RADIUS),
      connection.player && connection.body.ask('containerNear', { place, radius: RADIUS }),
      this.areas.all(),
    ]);
    const opened = remembered.filter((known) => known.contents && distance(known, place) <= RADIUS);
    const at = seen ?? opened.sort((a, b) => distance(a, place) - distance(b, place))[0];
    if (!at)
      throw new Failure(
        'not_in_view',
        'The bot knows of no container beside you. Stand by one, and call it with !bot come.',
      );

    const { dimension } = place;
    const starter = starterInChat(player);
    const known = await this.containers.find(dimension, [at]);
    if (known?.contents) {
      const opening = { block: known.block, dimension, halves: [at], isOwnWork: false, share };
      const grant = await this.containers.grant(starter.principal, opening);
      await this.map.record({ dimension, chunks: [], landmarks: [{ ...known, ...grant }] });
    } else {
      await lock.interruptDefaultGoal();
      await jobs.act('viewContainer', { ...at, share }, starter);
    }
    return `For the bot, the container at ${textOf(at)} is ${share ? 'open to all' : 'yours alone'}.`;
  }
}
