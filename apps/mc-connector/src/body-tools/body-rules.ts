import {
  type Area,
  Failure,
  type Landmark,
  listAreas,
  type Place,
  plainWording,
  type Principal,
} from '@lodewright/contracts';
import { inBackground, SettingsStore } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Attachment } from '../attachment/attachment.ts';
import type { Abilities } from '../body/abilities.ts';
import { blockOf, isWithin, type Point } from '../body/point.ts';
import { Bot } from '../bot/bot.ts';
import type { Remote } from '../bot/channel.ts';
import { Atlas } from '../map/atlas.ts';

/** The bot walks no farther than this for what a chest holds. */
const CHEST_RADIUS = 192;

export const isOperator = ({ role }: Principal): boolean => role === 'admin' || role === 'operator';

/** Tells the body what it may do, and knows whose land is whose. */
@Injectable()
export class BodyRules {
  private known?: Area[];

  constructor(
    private readonly atlas: Atlas,
    private readonly attachment: Attachment,
    private readonly bot: Bot,
    private readonly settings: SettingsStore,
  ) {
    const brief = (): void => void (bot.player && inBackground('give the bot its rules', this.briefed()));
    bot.onPresence(brief);
    settings.onChange(brief);
  }

  /** The body, once it has the current settings and areas. */
  async briefed(): Promise<Remote<Abilities>> {
    const { body } = this.bot;
    const [areas, folder] = await Promise.all([this.areas(), this.attachment.properties().catch(() => undefined)]);
    body.tell('setRules', {
      minHealth: this.settings.current.jobs['min-health'],
      hideBuriedOre: this.attachment.settings.bot['hide-buried-ore'],
      leavesAtNight: this.attachment.settings.bot['leave-at-night'],
      spawnProtection: folder?.spawnProtection,
      areas: areas.map(({ dimension, min, max }) => ({ dimension, min, max })),
    });
    return body;
  }

  /** While memory is down, those last seen hold. If none ever were, the bot does not act. */
  async areas(): Promise<Area[]> {
    try {
      const all: Area[] = [];
      for (let after: number | null = 0; after !== null;) {
        const page: { areas: Area[]; next: number | null } = await this.atlas.ask(listAreas, { after });
        all.push(...page.areas.map((area) => ({ ...area, dimension: plainWording(area.dimension) })));
        after = page.next;
      }
      return (this.known = all);
    } catch (error) {
      if (this.known) return this.known;
      throw error;
    }
  }

  /** For somebody who is no operator, the bot touches nothing in another's area. It goes by the areas last fetched. */
  mayTouch(principal: Principal, place: Place, margin = 0): boolean {
    const shifted = ({ x, y, z }: Point, by: number): Point => ({ x: x + by, y: y + by, z: z + by });
    const isOthers = ({ owner, dimension, min, max }: Area): boolean =>
      owner.id !== principal.id &&
      dimension === place.dimension &&
      isWithin(blockOf(place), { min: shifted(min, -margin), max: shifted(max, margin) });
    return isOperator(principal) || !this.known?.some(isOthers);
  }

  requireMayTouch(principal: Principal, place: Place, margin = 0): void {
    if (!this.mayTouch(principal, place, margin))
      throw new Failure('refused', "That is in somebody else's remembered area. Choose another place.");
  }

  /** The remembered containers that hold something, and that the bot may open for somebody. */
  async chestsFor(principal: Principal, place: Place): Promise<Landmark[]> {
    const [chests] = await Promise.all([this.atlas.landmarks(place, CHEST_RADIUS, true), this.areas()]);
    return chests.filter((chest) => this.mayTouch(principal, { ...chest, dimension: place.dimension }));
  }
}
