import { areaAt, type Requester } from '@lodewright/body';
import { type Area, listAreas, type Place, plainWording, playerOf, type Principal } from '@lodewright/contracts';
import { Injectable } from '@nestjs/common';
import { Operators } from '../players/operators.ts';
import { Players } from '../players/players.ts';
import { isListed, isOperator } from '../players/standing.ts';
import { WorldMemory } from './world-memory.ts';

/** Whether an area names this player as its owner. A player's own claim follows them through a change of name. */
export function isHeldBy({ holder, owner }: Area, principal: Principal): boolean {
  const player = playerOf(principal);
  if (!holder || !player) return false;
  return isOperator(owner) ? isListed(player, [holder]) : owner.id === principal.id;
}

/** An area that names no owner is its saver's, but shows no right to what is built there. */
export const isOthers = (area: Area, principal: Principal): boolean =>
  area.holder ? !isHeldBy(area, principal) : area.owner.id !== principal.id;

/** The remembered areas, and whose they are. */
@Injectable()
export class Areas {
  private known?: Area[];

  constructor(
    private readonly memory: WorldMemory,
    private readonly operators: Operators,
    private readonly players: Players,
  ) {}

  /** While memory is down, those last seen hold. If none ever were, it throws. */
  async all(): Promise<Area[]> {
    try {
      const all: Area[] = [];
      for (let after: number | null = 0; after !== null;) {
        const page: { areas: Area[]; next: number | null } = await this.memory.ask(listAreas, { after });
        all.push(...page.areas.map((area) => ({ ...area, dimension: plainWording(area.dimension) })));
        after = page.next;
      }
      return (this.known = all);
    } catch (error) {
      if (this.known) return this.known;
      throw error;
    }
  }

  /** This and the following go by the areas last fetched. */
  at(place: Place): Area | undefined {
    return areaAt(this.known ?? [], place);
  }

  async requesterOf(principal: Principal): Promise<Requester> {
    const player = playerOf(principal);
    const isTrusted =
      isOperator(principal) ||
      (player !== undefined &&
        principal.role !== 'vote-winner' &&
        (await this.operators.standingOf(player)) === 'operator');
    const isOwn = (area: Area): boolean =>
      isHeldBy(area, principal) || (player !== undefined && isTrusted && !isOthers(area, principal));
    const idsOf = (test: (area: Area) => boolean): number[] => (this.known ?? []).filter(test).map(({ id }) => id);
    const closedAreas = isOperator(principal) ? [] : idsOf((area) => isOthers(area, principal));
    return { id: principal.id, isOperator: isOperator(principal), isTrusted, ownAreas: idsOf(isOwn), closedAreas };
  }

  /** For a job that picks its own materials. Whoever holds a token may be any operator who is playing. */
  async spenderOf(principal: Principal): Promise<Requester> {
    const requester = await this.requesterOf(principal);
    if (!requester.isOperator) return requester;
    const { players } = await this.players.online().catch(() => ({ players: [] }));
    return { ...requester, spendsFrom: (await this.operators.among(players)).map(({ uuid }) => `player:${uuid}`) };
  }
}
