import { checkClaim, Failure, type InputOf, plainWording } from '@lodewright/contracts';
import { boxHolds, overlapOf, sizeOf } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Areas, isHeldBy, isOthers } from '../../game/world/areas.ts';
import { WorldMap } from '../map/world-map.ts';
import { BotRegistry } from '../registry/bot-registry.ts';

/** In blocks of ground: four areas of the largest size. */
const MAX_CLAIMED = 4 * 129 * 129;
const ASK = 'Ask an operator to remember it with you as its owner.';

/** A player who is no operator may claim only wild land that is nobody's. */
@Injectable()
export class Claims {
  constructor(
    private readonly areas: Areas,
    private readonly map: WorldMap,
    private readonly bots: BotRegistry,
  ) {}

  @Handles(checkClaim)
  async check({ principal, name, dimension, ...box }: InputOf<typeof checkClaim>): Promise<Record<string, never>> {
    const refused = (why: string): Failure => new Failure('refused', why);
    const all = await this.areas.all();
    const here = all.filter((area) => area.dimension === dimension);
    if (here.some((area) => isOthers(area, principal) && overlapOf(area, box)))
      throw refused("That reaches into somebody else's remembered area. Choose other land.");
    const { isTrusted } = await this.areas.requesterOf(principal);
    if (isTrusted) return {};

    const kept = all.filter((area) => area.owner.id === principal.id && plainWording(area.name) !== name);
    if ([box, ...kept].map(sizeOf).reduce((sum, { x, z }) => sum + x * z, 0) > MAX_CLAIMED)
      throw refused("A player's areas may cover as much as four of 128 by 128 blocks. Forget one first.");
    const own = here.filter((area) => isHeldBy(area, principal)).map(({ min, max }) => ({ min, max }));
    const claim = { dimension, box, requester: principal.id, own };
    const { connection } = this.bots.get(principal.bot);
    const obstacle = connection.player ? await connection.body.ask('obstacleToClaim', claim) : 'unseen';
    if (obstacle === 'unseen')
      throw refused(`The bot must see all of the land, to know that it is wild. Bring it there. Or: ${ASK}`);
    if (obstacle)
      throw refused(`Somebody has built near x ${obstacle.x}, z ${obstacle.z}, and the bot cannot tell who. ${ASK}`);

    const { x, z } = sizeOf(box);
    const known = await this.map.landmarks({ ...box.min, dimension }, Math.hypot(x, z), true);
    if (known.some((seen) => seen.owner && seen.owner.id !== principal.id && boxHolds(box, seen)))
      throw refused("That takes in somebody else's container. Choose other land.");
    return {};
  }
}
