import { loadedBlockPosition } from '../arguments/coordinates.ts';
import { entities, entity } from '../arguments/entities.ts';
import { itemStack } from '../arguments/items.ts';
import { constant, integer } from '../arguments/primitives.ts';
import { contentsOf, store } from '../blocks/containers.ts';
import type { Call } from '../dispatcher/call.ts';
import { type CommandTree, OPTIONAL, type Path } from '../dispatcher/command-tree.ts';
import type { Entity } from '../entities/entity.ts';
import { own } from '../game/version.ts';
import { BACKPACK, EQUIPMENT, HOTBAR, range } from '../items/inventory.ts';
import { itemLabel, type ItemStack, maxStackSize, plainStack } from '../items/item-stack.ts';
import { Player } from '../players/player.ts';
import { fail } from '../syntax/command-error.ts';
import type { Slot } from '../windows/menu.ts';
import type { Position } from '../world/position.ts';

const numbered = (group: string, first: number, length: number): [string, number][] =>
  range(0, length).map((index) => [`${group}.${index}`, first + index]);

/** The game's number for each slot's name. */
const SLOTS: Record<string, number> = {
  ...Object.fromEntries([
    ...[...numbered('container', 0, 54), ...numbered('hotbar', 0, 9)],
    ...[...numbered('inventory', 9, 27), ...numbered('enderchest', 200, 27)],
  ]),
  ...{ weapon: 98, 'weapon.mainhand': 98, 'weapon.offhand': 99 },
  ...{ 'armor.feet': 100, 'armor.legs': 101, 'armor.chest': 102, 'armor.head': 103 },
};
const WORN = [EQUIPMENT.offhand, EQUIPMENT.feet, EQUIPMENT.legs, EQUIPMENT.chest, EQUIPMENT.head];

const CONTAINER_SIZES: [RegExp, number][] = [
  [/(?<!ender_)chest$|^barrel$|shulker_box$/, 27],
  [/^(dispenser|dropper|crafter)$/, 9],
  [/^(hopper|brewing_stand)$/, 5],
  [/furnace$|^smoker$/, 3],
];

const slotArgument = (name: string): ReturnType<typeof constant<number>> =>
  constant(name, 'minecraft:item_slot', (reader) => {
    const typed = reader.word();
    const number = own(SLOTS, typed);
    if (number === undefined) throw reader.error('slot.unknown', typed);
    return number;
  });

const [slot, sourceSlot] = [slotArgument('slot'), slotArgument('sourceSlot')];
const [pos, sourcePos] = [loadedBlockPosition('pos'), loadedBlockPosition('source')];
const [targets, sourceEntity] = [entities('targets'), entity('source')];
const count = integer('count', 1, 99);

/** Only players have slots here. */
function slotOfEntity(holder: Entity, number: number): Slot | undefined {
  if (!(holder instanceof Player)) return undefined;
  const { inventory, enderItems } = holder;
  const carried = number === 98 ? inventory.heldSlot : ([...HOTBAR, ...BACKPACK][number] ?? WORN[number - 99]);
  const [stacks, index] = number >= 200 ? [enderItems, number - 200] : [inventory.slots, carried];
  return index === undefined ? undefined : { get: () => stacks[index], set: (stack) => (stacks[index] = stack) };
}

function slotOfBlock({ source: { dimension } }: Call, at: Position, number: number, role: 'source' | 'target'): Slot {
  const size = CONTAINER_SIZES.find(([pattern]) => pattern.test(dimension.traits(at).name))?.[1];
  if (!size) fail(`commands.item.${role}.not_a_container`, at.x, at.y, at.z);
  if (number >= size) fail(`commands.item.${role}.no_such_slot`, number);
  return { get: () => contentsOf(dimension, at)[number], set: (stack) => store(dimension, at, number, stack) };
}

function given(call: Call): ItemStack | undefined {
  const stack = { ...call.get(itemStack), count: call.optional(count) ?? 1 };
  const most = maxStackSize(stack, call.game.version);
  if (stack.count > most) fail('arguments.item.overstacked', `minecraft:${stack.name}`, most);
  return stack.name === 'air' ? undefined : stack;
}

const SOURCES: [Path, (call: Call) => ItemStack | undefined][] = [
  [['with', itemStack, OPTIONAL, count], given],
  [
    ['from block', sourcePos, sourceSlot],
    (call) => slotOfBlock(call, call.get(sourcePos), call.get(sourceSlot), 'source').get(),
  ],
  [
    ['from entity', sourceEntity, sourceSlot],
    (call) => {
      const number = call.get(sourceSlot);
      return (slotOfEntity(call.get(sourceEntity), number) ?? fail('commands.item.source.no_such_slot', number)).get();
    },
  ],
];

/** `item replace`. There are no item modifiers. */
export function addItemCommand(tree: CommandTree): void {
  const labelOf = (stack: ItemStack | undefined): ReturnType<typeof itemLabel> =>
    itemLabel(stack ?? plainStack('air'), tree.version);

  for (const [path, stackOf] of SOURCES) {
    tree.add(['item replace block', pos, slot, ...path], (call) => {
      const [stack, at] = [stackOf(call), call.get(pos)];
      slotOfBlock(call, at, call.get(slot), 'target').set(stack);
      call.report('commands.item.block.set.success', at.x, at.y, at.z, labelOf(stack));
      return 1;
    });

    tree.add(['item replace entity', targets, slot, ...path], (call) => {
      const [stack, number] = [stackOf(call), call.get(slot)];
      const changed = call.get(targets).filter((holder) => slotOfEntity(holder, number));
      if (changed.length === 0) fail('commands.item.target.no_changed.known_item', labelOf(stack), number);
      for (const holder of changed) slotOfEntity(holder, number)?.set(stack);
      return call.reportOn(changed, 'commands.item.entity.set.success', (who) => [who, labelOf(stack)]);
    });
  }
}
