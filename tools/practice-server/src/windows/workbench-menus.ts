import { range } from '../items/inventory.ts';
import { type ItemStack, plainStack } from '../items/item-stack.ts';
import type { Player } from '../players/player.ts';
import { recipesFor, recipesOf } from '../recipes/recipe-book.ts';
import type { Recipe } from '../recipes/recipe.ts';
import { translate } from '../text/text.ts';
import { type Menu, menuOf, resultSlot, slotIn } from './menu.ts';
import { take } from './transfers.ts';

export function stonecutterMenu(player: Player): Menu {
  const choicesFor = (item?: string): Recipe[] => recipesFor(player.game.version, 'stonecutting', item);
  const stacks: (ItemStack | undefined)[] = [];
  let [material, choices, chosen]: [string | undefined, Recipe[], number] = [undefined, [], -1];
  const input = slotIn(stacks, 0, () => {
    if (stacks[0]?.name !== material) [material, choices, chosen] = [stacks[0]?.name, choicesFor(stacks[0]?.name), -1];
  });
  const result = (): ItemStack | undefined => {
    const recipe = choices[chosen];
    return recipe && plainStack(recipe.result, recipe.count);
  };
  return menuOf(player, [input, resultSlot(result, () => take(input, 1))], {
    type: 'stonecutter',
    title: translate('container.stonecutter'),
    loose: [input],
    inputs: ({ name }) => (choicesFor(name).length > 0 ? [0] : []),
    properties: () => [chosen],
    press(button) {
      if (choices[button]) chosen = button;
    },
  });
}

/** Template, base and addition. The result keeps the base's name, enchantments and wear. */
export function smithingMenu(player: Player): Menu {
  const { version } = player.game;
  const upgrades = recipesOf(version).filter(({ kind }) => kind === 'smithing_transform');
  const stacks: (ItemStack | undefined)[] = [];
  const inputs = range(0, 3).map((place) => ({
    ...slotIn(stacks, place),
    accepts: ({ name }: ItemStack) => upgrades.some((recipe) => recipe.inputs[place]?.includes(name)),
  }));
  const result = (): ItemStack | undefined => {
    const [recipe] = recipesFor(version, 'smithing_transform', ...stacks.map((stack) => stack?.name));
    return recipe && stacks[1] && { name: recipe.result, count: 1, data: stacks[1].data };
  };
  return menuOf(player, [...inputs, resultSlot(result, () => inputs.forEach((slot) => take(slot, 1)))], {
    type: 'smithing',
    title: translate('container.upgrade'),
    loose: inputs,
    inputs: (stack) => range(0, 3).filter((place) => inputs[place]?.accepts(stack)),
  });
}
