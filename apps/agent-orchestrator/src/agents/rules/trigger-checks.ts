import {
  boxOfRegion,
  checkTriggers,
  Failure,
  listAreas,
  outside,
  plainWording,
  RULE_LIMITS,
  type Area,
  type RuleRegion,
  type RuleTrigger,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { type Caller, OVERWORLD, type TriggerInput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Database } from '../../database/database.ts';
import { Worlds } from '../../tools/memories/worlds.ts';
import { nameOf, triggersOf } from './rule-scope.ts';
import { checkCron } from './schedule.ts';

type RegionInput = Extract<TriggerInput, { enters: unknown }>['enters'];

/** `mined:stone` is `minecraft.mined:minecraft.stone`. In a criterion, each id has a dot in place of its colon. */
function scoreOf(given: string): string {
  const full = (id: string): string => (id.includes('.') ? id : `minecraft.${id}`);
  return given.includes(':') ? given.toLowerCase().split(':').map(full).join(':') : given;
}

function regionOf(given: RegionInput, areas: Area[]): RuleRegion {
  if (typeof given !== 'string') {
    const corner = (pick: (a: number, b: number) => number): { x: number; y: number; z: number } => {
      const along = (axis: 'x' | 'y' | 'z'): number => Math.floor(pick(given.from[axis], given.to[axis]));
      return { x: along('x'), y: along('y'), z: along('z') };
    };
    return { from: corner(Math.min), to: corner(Math.max), dimension: given.dimension ?? OVERWORLD };
  }
  const area = areas.find(({ name }) => plainWording(name) === plainWording(given));
  if (area)
    return { area: area.trust === 'operator' ? area.name : outside(plainWording(area.name)), owner: area.owner.id };
  throw new Failure(
    'not_found',
    `No remembered area is called ${given}. Save it with memorise, as from and to, or give a box.`,
  );
}

export const usesAreas = (on: RuleTrigger[]): boolean => regionsOf(on).some((region) => 'area' in region);

const regionsOf = (on: RuleTrigger[]): RuleRegion[] =>
  on.flatMap((each) => ('enters' in each ? each.enters : 'leaves' in each ? each.leaves : []));

/** Those that are forgotten are undefined. */
export const boxesOf = (on: RuleTrigger[], areas: Area[]): ReturnType<typeof boxOfRegion>[] =>
  [...new Map(regionsOf(on).map((region) => [JSON.stringify(region), region])).values()].map((region) =>
    boxOfRegion(region, areas),
  );

/** Turns triggers as callers give them into those that are stored, and refuses any that could not work. */
@Injectable()
export class TriggerChecks {
  constructor(
    private readonly bus: Bus,
    private readonly db: Database,
    private readonly worlds: Worlds,
  ) {}

  async resolve(
    given: TriggerInput | TriggerInput[],
    caller: Caller,
  ): Promise<{ on: RuleTrigger[]; timeZone: string }> {
    const list = [given].flat();
    const hasNames = list.some(
      (each) => typeof ('enters' in each ? each.enters : 'leaves' in each && each.leaves) === 'string',
    );
    const areas = hasNames ? await this.areas(caller) : [];
    const on = list.map((each): RuleTrigger => {
      if ('enters' in each) return { enters: regionOf(each.enters, areas) };
      if ('leaves' in each) return { leaves: regionOf(each.leaves, areas) };
      if ('score' in each) return { score: scoreOf(each.score) };
      if ('cron' in each) return { cron: each.cron.replace(/\s+/g, ' ') };
      return 'command' in each ? { ...each, command: each.command.replace('!', '').toLowerCase() } : each;
    });
    const { timeZone } = await this.bus.request(checkTriggers, caller.serverId, { on });
    for (const each of on) if ('cron' in each) checkCron(each.cron, timeZone);
    return { on, timeZone };
  }

  /** A word belongs to one rule, and all rules together watch only so many scores. */
  async checkBesideOthers(on: RuleTrigger[], serverId: string, ownId?: string): Promise<void> {
    const others = await this.db.rule.findMany({
      where: { serverId, id: { not: ownId } },
      select: { name: true, trust: true, on: true },
    });
    for (const word of on.flatMap((each) => ('command' in each ? each.command : []))) {
      const holder = others.find((rule) => triggersOf(rule).some((each) => 'command' in each && each.command === word));
      if (holder)
        throw new Failure(
          'conflict',
          `!${word} belongs to the rule ${nameOf(holder)}. Change that, or choose another word.`,
        );
    }
    const scores = new Set(
      [...on, ...others.flatMap(triggersOf)].flatMap((each) => ('score' in each ? each.score : [])),
    );
    if (scores.size > RULE_LIMITS.objectives)
      throw new Failure(
        'too_large',
        `A server's rules can watch ${RULE_LIMITS.objectives} different scores. Remove a rule first.`,
      );
  }

  async areas(caller: Caller): Promise<Area[]> {
    const { worldId } = await this.worlds.of(caller);
    const all: Area[] = [];
    for (let after: number | null = 0; after !== null;) {
      const page: { areas: Area[]; next: number | null } = await this.bus.request(listAreas, caller.serverId, {
        worldId,
        after,
      });
      all.push(...page.areas);
      after = page.next;
    }
    return all;
  }
}
