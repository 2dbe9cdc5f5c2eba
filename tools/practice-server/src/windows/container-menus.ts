import { contentsOf, store } from '../blocks/containers.ts';
import { joinedSide } from '../blocks/double-chests.ts';
import { FUEL, FURNACES, gaugesOf, INPUT, OUTPUT, restartCooking } from '../blocks/furnaces.ts';
import { range } from '../items/inventory.ts';
import type { ItemStack } from '../items/item-stack.ts';
import { child } from '../nbt/tag.ts';
import type { Player } from '../players/player.ts';
import { burnTicks } from '../recipes/fuel.ts';
import { recipesFor } from '../recipes/recipe-book.ts';
import { textFromTag } from '../text/text-parser.ts';
import { type Text, translate } from '../text/text.ts';
import type { Dimension } from '../world/dimension.ts';
import type { Position } from '../world/position.ts';
import { beside } from '../world/sides.ts';
import { type Menu, menuOf, type Slot } from './menu.ts';

function blockSlot(dimension: Dimension, at: Position, index: number): Slot {
  return { get: () => contentsOf(dimension, at)[index], set: (stack) => store(dimension, at, index, stack) };
}

function titleOf({ dimension, game }: Player, at: Position, fallback: string): Text {
  return (
    textFromTag(child(dimension.blockEntity(at), 'CustomName'), game.version) ?? translate(`container.${fallback}`)
  );
}

/** The blocks that a chest is made of, in the order of their slots. */
export function chestParts(dimension: Dimension, at: Position): Position[] {
  const traits = dimension.traits(at);
  const side = traits.name.endsWith('chest') ? joinedSide(traits) : undefined;
  if (!side || dimension.traits(beside(at, side)).name !== traits.name) return [at];
  return traits.properties.type === 'right' ? [at, beside(at, side)] : [beside(at, side), at];
}

/** A chest or a barrel. A chest does not open under a solid block. */
export function storageMenu(player: Player, at: Position): Menu | undefined {
  const { dimension } = player;
  const [parts, isBarrel] = [chestParts(dimension, at), dimension.traits(at).name === 'barrel'];
  const lids = parts.map((part) => dimension.traits(beside(part, 'up')));
  if (!isBarrel && lids.some(({ isCube, block }) => isCube && !block.transparent)) return undefined;
  const slots = parts.flatMap((part) => range(0, 27).map((index) => blockSlot(dimension, part, index)));
  const isTrapped = dimension.traits(at).name === 'trapped_chest';
  player.statistics.award('custom', isBarrel ? 'open_barrel' : isTrapped ? 'trigger_trapped_chest' : 'open_chest');
  return menuOf(player, slots, {
    type: `generic_9x${slots.length / 9}`,
    title: titleOf(player, at, isBarrel ? 'barrel' : parts.length > 1 ? 'chestDouble' : 'chest'),
    inputs: () => range(0, slots.length),
  });
}

export function furnaceMenu(player: Player, at: Position): Menu {
  const { dimension, game } = player;
  const { name: type } = dimension.traits(at);
  const input = blockSlot(dimension, at, INPUT);
  const slots = [
    {
      ...input,
      set(stack: ItemStack | undefined) {
        if (stack?.name !== input.get()?.name) restartCooking(dimension, at);
        input.set(stack);
      },
    },
    { ...blockSlot(dimension, at, FUEL), accepts: ({ name }: ItemStack) => burnTicks(name) > 0 || name === 'bucket' },
    { ...blockSlot(dimension, at, OUTPUT), accepts: () => false },
  ];
  const cooks = (item: string): boolean => recipesFor(game.version, FURNACES[type]?.kind ?? '', item).length > 0;
  return menuOf(player, slots, {
    type,
    title: titleOf(player, at, type),
    inputs: ({ name }) => (cooks(name) ? [INPUT] : burnTicks(name) > 0 ? [FUEL] : []),
    properties: () => gaugesOf(dimension, at),
  });
}
