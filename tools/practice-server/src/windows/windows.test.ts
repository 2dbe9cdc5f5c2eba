import { once } from 'node:events';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { Playground, until, VERSIONS } from '../testing/playground.ts';

describe.concurrent.each(VERSIONS)('windows on %s', (version) => {
  const playground = new Playground(version);
  beforeAll(() => playground.start());
  afterAll(() => playground.server.remove());
  const id = (bot, name) => bot.registry.itemsByName[name].id;
  const slotOf = (window, name) => window.items().find((item) => item.name === name).slot;

  /** Puts one item in each named grid slot, waiting for the server's word after every click. */
  async function layOut(bot, window, cells) {
    for (const [slot, name] of Object.entries(cells)) {
      const source = slotOf(window, name);
      for (const [at, button] of [
        [source, 0],
        [Number(slot), 1],
        [source, 0],
      ]) {
        await bot.clickWindow(at, button, 0);
        await bot._syncWindow(window);
      }
    }
  }

  test('recipes are enforced, with tags and remainders', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    await visitor.run('give @s oak_planks 2', 'give @s birch_planks 2', 'give @s dirt');
    await until(() => visitor.count('dirt'));
    await layOut(bot, bot.inventory, { 1: 'oak_planks', 2: 'birch_planks', 3: 'birch_planks', 4: 'dirt' });
    expect(bot.inventory.slots[0]).toBeNull();
    await bot.clickWindow(4, 0, 1);
    await bot._syncWindow(bot.inventory);
    await layOut(bot, bot.inventory, { 4: 'oak_planks' });
    await bot.clickWindow(0, 0, 1);
    await expect.poll(() => visitor.count('crafting_table')).toBe(1);

    const table = await visitor.set(2, 0, 0, 'crafting_table');
    await visitor.run('give @s milk_bucket 3', 'give @s sugar 2', 'give @s egg', 'give @s wheat 3');
    const window = await bot.openBlock(table);
    const cake = 'milk_bucket milk_bucket milk_bucket sugar egg sugar wheat wheat wheat'.split(' ');
    await layOut(bot, window, Object.fromEntries(cake.map((name, i) => [i + 1, name])));
    await bot.clickWindow(0, 0, 1);
    await bot._syncWindow(window);
    await window.close();
    await expect.poll(() => ['cake', 'bucket', 'wheat'].map((name) => visitor.count(name))).toEqual([1, 3, 0]);
  });

  test("mineflayer's own craft works at a table", async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    const table = await visitor.set(2, 0, 0, 'crafting_table');
    await visitor.hold('cobblestone', 8);
    await bot.craft(bot.recipesFor(id(bot, 'furnace'), null, 1, table)[0], 1, table);
    await expect.poll(() => visitor.data('Inventory[0].id')).toBe('"minecraft:furnace"');
    expect([visitor.count('furnace'), visitor.count('cobblestone')]).toEqual([1, 0]);
  });

  test('a chest keeps what it is given, joins another, and closes from afar', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    await visitor.hold('apple', 20);
    const chest = await bot.openContainer(await visitor.set(2, 0, 0, 'chest[facing=west]'));
    await chest.deposit(id(bot, 'apple'), null, 12);
    await chest.withdraw(id(bot, 'apple'), null, 5);
    await expect.poll(() => visitor.run('data get block ~2 ~ ~ Items')).toMatch(/\[\{[^{]*[cC]ount: 7b?\b[^{]*}]$/);
    await chest.close();
    expect(visitor.count('apple')).toBe(13);

    await visitor.set(2, 0, -1, 'chest[facing=west,type=right]');
    const large = await bot.openContainer(visitor.block(2, 0, 0));
    expect(large.containerItems()).toMatchObject([{ name: 'apple', count: 7, slot: 27 }]);
    // Drag 7 apples over three slots, gather them with a double click, and swap them to the hotbar.
    const clicks = [
      [27, 0, 0],
      [-999, 0, 5],
      [0, 1, 5],
      [1, 1, 5],
      [2, 1, 5],
      [-999, 2, 5],
    ];
    const send = async (list) => {
      for (const [slot, mouseButton, mode] of list) {
        const cursorItem = version === '1.21.11' ? undefined : { present: false, itemCount: 0 };
        bot._client.write('window_click', {
          windowId: large.id,
          stateId: -1,
          slot,
          mouseButton,
          mode,
          changedSlots: [],
          cursorItem,
        });
        await once(bot, `setWindowItems:${large.id}`);
      }
    };
    await send(clicks);
    expect([large.containerItems().map(({ count }) => count), large.selectedItem.count]).toEqual([[2, 2, 2], 1]);
    await send([
      [5, 0, 6],
      [5, 0, 0],
      [5, 8, 2],
    ]);
    expect(large.slots.at(-1)).toMatchObject({ name: 'apple', count: 20 });
    await Promise.all([once(bot, 'windowClose'), visitor.run('tp @s ~-12 ~ ~')]);
  });

  test('a furnace burns and smelts while it is closed', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    await visitor.run('give @s raw_iron 2', 'give @s oak_planks');
    let furnace = await bot.openFurnace(await visitor.set(2, 0, 0, 'furnace'));
    await furnace.putInput(id(bot, 'raw_iron'), null, 2);
    await furnace.putFuel(id(bot, 'oak_planks'), null, 1);
    await expect.poll(() => [furnace.totalFuel, furnace.totalProgress, furnace.progress > 0]).toEqual([300, 200, true]);
    await furnace.close();
    expect(visitor.block(2, 0, 0).getProperties().lit).toBe(true);
    await visitor.run(
      'data merge block ~2 ~ ~ {CookTime:190s,cooking_time_spent:190s,BurnTime:20s,lit_time_remaining:20s}',
    );
    await expect.poll(() => visitor.block(2, 0, 0).getProperties().lit).toBe(false);
    furnace = await bot.openFurnace(visitor.block(2, 0, 0));
    expect(await furnace.takeOutput()).toMatchObject({ name: 'iron_ingot', count: 1 });
    expect(furnace.inputItem().count).toBe(1);
  });

  test('a stonecutter cuts, a smithing table upgrades, and only armour is worn', async ({ expect }) => {
    const visitor = await playground.visit();
    const { bot } = visitor;
    for (const item of ['cobblestone', 'netherite_upgrade_smithing_template', 'diamond_boots', 'netherite_ingot'])
      await visitor.run(`give @s ${item}`);
    const cutter = await bot.openBlock(await visitor.set(2, 0, 0, 'stonecutter'));
    await layOut(bot, cutter, { 0: 'cobblestone' });
    for (const [enchantment, name, count] of [
      [2, 'cobblestone_wall', 1],
      [0, 'cobblestone_slab', 2],
    ]) {
      bot._client.write('enchant_item', { windowId: cutter.id, enchantment });
      await expect.poll(() => cutter.slots[1]).toMatchObject({ name, count });
    }
    await bot.putAway(1);
    await cutter.close();

    const table = await bot.openBlock(await visitor.set(0, 0, 2, 'smithing_table'));
    await layOut(bot, table, { 0: 'netherite_upgrade_smithing_template', 1: 'diamond_boots', 2: 'netherite_ingot' });
    await bot.clickWindow(3, 0, 1);
    await bot._syncWindow(table);
    await table.close();
    // prismarine-windows gives this window one slot too few, and so copies it back wrongly.
    await bot._syncWindow(bot.inventory);
    await bot.equip(id(bot, 'netherite_boots'), 'feet');
    await bot.equip(id(bot, 'cobblestone_slab'), 'off-hand');
    await bot.moveSlotItem(45, 5);
    await bot._syncWindow(bot.inventory);
    expect([5, 8].map((slot) => bot.inventory.slots[slot]?.name)).toEqual([undefined, 'netherite_boots']);
  });
});
