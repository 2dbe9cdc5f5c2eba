import type { Body } from '../body/body.ts';
import { blockOf, type Point } from '../geometry/point.ts';
import { type Found, searchBlocks } from '../terrain/block-search.ts';
import { isOre } from '../terrain/cell.ts';

/** Whether the bot may know of a block. */
export function isKnowable(body: Body, block: Point & { name: string }): boolean {
  return body.seesBuriedOre || !isOre(block.name) || !body.terrain.isBuried(block);
}

export function nearestBlocks(
  body: Body,
  names: Iterable<string>,
  radius: number,
  limit: number,
  accept?: (found: Found) => boolean,
): Found[] {
  return searchBlocks(body.terrain, {
    names: new Set(names),
    from: blockOf(body.position),
    radius,
    limit,
    accept: (found) => isKnowable(body, found) && (accept?.(found) ?? true),
  });
}

export function namesLike({ bot }: Body, pattern: RegExp): string[] {
  return Object.keys(bot.registry.blocksByName).filter((name) => pattern.test(name));
}

export const DECOY_NOTE =
  "Buried ore here turns to stone when it is uncovered, as with Paper's anti-xray, so the bot now trusts only uncovered ore.";

export function oreNote(body: Body, names: readonly string[]): string | undefined {
  if (body.seesBuriedOre || !names.some(isOre)) return undefined;
  return body.rules.hideBuriedOre ? 'Buried ore is left out, as the setting bot.hide-buried-ore asks.' : DECOY_NOTE;
}
