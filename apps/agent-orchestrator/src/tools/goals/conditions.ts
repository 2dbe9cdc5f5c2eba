import { type Condition, inspectPlayer, plainWording, testBlock, undefinedOn } from '@lodewright/contracts';
import { type Ask, OVERWORLD } from '@lodewright/tools';
import { markUnless } from '../../door/hidden-text/hiding.ts';
import { placeText } from '../memories/lines.ts';
import type { Reading } from '../memories/trust.ts';

const OUT_OF_SIGHT = "out of the bot's sight, and there is no RCON";
const HIDDEN_INVENTORY = "a player's inventory cannot be read with no RCON";

const BLOCK_ANSWERS = {
  not_in_view: OUT_OF_SIGHT,
  no: 'it is another block',
  not_loaded: 'that place is not loaded',
  not_understood: 'the game knows no such block',
};

export function describeCondition({ has, at, block, all, any }: Condition, read: Reading): string {
  const who = (player: string | undefined): string =>
    player === undefined ? 'the bot' : read(markUnless('account', player));
  if (has) return `${who(has.player)} has ${has.count} ${read(has.item)}`;
  if (at) return `${who(at.player)} is within ${at.radius} of ${placeText({ dimension: OVERWORLD, ...at }, read)}`;
  if (block) return `the block at ${placeText({ dimension: OVERWORLD, ...block }, read)} is ${read(block.is)}`;
  return `(${(all ?? any ?? []).map((inner) => describeCondition(inner, read)).join(all ? ' and ' : ' or ')})`;
}

export function playersIn({ has, at, all, any }: Condition): string[] {
  return [(has ?? at)?.player ?? [], ...(all ?? any ?? []).map(playersIn)].flat();
}

/** Why one test is false or cannot be made, or undefined if it holds. */
async function shortfall({ has, at, block }: Condition, ask: Ask): Promise<string | undefined> {
  if (block) {
    const { answer } = await ask(testBlock, { dimension: OVERWORLD, ...block });
    return answer === 'yes' ? undefined : BLOCK_ANSWERS[answer];
  }
  const input = { player: (has ?? at)?.player, item: has?.item };
  const found = await ask(inspectPlayer, input).catch(undefinedOn('player_offline'));
  if (!found) return 'not online';
  if (has) {
    const count = (found.items ?? []).reduce(
      (sum, item) => sum + (plainWording(item.id) === has.item ? item.count : 0),
      0,
    );
    if (count === 0 && found.nearest) return `there is no such item; the nearest names are ${found.nearest.join(', ')}`;
    if (!found.items) return HIDDEN_INVENTORY;
    return count >= has.count ? undefined : `has ${count}, so ${has.count - count} more are needed`;
  }
  if (!found.place) return OUT_OF_SIGHT;
  const { x, y, z, dimension } = found.place;
  if (!at || plainWording(dimension) !== (at.dimension ?? OVERWORLD)) return 'is in another dimension';
  const distance = Math.hypot(x - at.x, y - at.y, z - at.z);
  return distance <= at.radius ? undefined : `is ${Math.ceil(distance)} blocks away`;
}

/** A condition holds if both are empty. */
export interface Judgement {
  /** What the world lacks. */
  missing: string[];
  /** What a bot alone cannot find out. */
  unchecked: string[];
}

export async function judge(condition: Condition, ask: Ask, read: Reading): Promise<Judgement> {
  const parts = condition.all ?? condition.any;
  if (!parts) {
    const reason = await shortfall(condition, ask);
    const lines = reason ? [`${describeCondition(condition, read)} (${reason})`] : [];
    const isUnknown = reason === OUT_OF_SIGHT || reason === HIDDEN_INVENTORY;
    return isUnknown ? { missing: [], unchecked: lines } : { missing: lines, unchecked: [] };
  }
  const each: Judgement[] = [];
  for (const part of parts) each.push(await judge(part, ask, read));
  if (condition.all)
    return { missing: each.flatMap(({ missing }) => missing), unchecked: each.flatMap(({ unchecked }) => unchecked) };
  const [best] = each
    .filter(({ missing }) => missing.length === 0)
    .sort((a, b) => a.unchecked.length - b.unchecked.length);
  return (
    best ?? { missing: [`one of: ${each.map(({ missing }) => missing.join(' and ')).join(', or ')}`], unchecked: [] }
  );
}
