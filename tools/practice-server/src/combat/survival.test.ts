import { once } from 'node:events';
import mineflayer from 'mineflayer';
import { afterAll, beforeAll, describe, test, vi } from 'vitest';
import { Playground, until, VERSIONS } from '../testing/playground.ts';

// Drowning takes 16 seconds, and everything else happens meanwhile.
vi.setConfig({ maxConcurrency: 30 });

describe.concurrent.each(VERSIONS)('surviving on %s', (version) => {
  const playground = new Playground(version);
  const burns = ({ metadata }) => Boolean(metadata[0] & 1);
  let drowning;
  beforeAll(async () => {
    await playground.start();
    await playground.run('time set midnight');
    const diver = await playground.visit();
    const tank = ['fill ~-1 ~-1 ~-1 ~1 ~3 ~1 glass hollow', 'fill ~ ~ ~ ~ ~2 ~ water'];
    drowning = diver.injury(...tank).then((lost) => [lost, diver.bot.oxygenLevel <= 0]);
  });
  afterAll(() => playground.server.remove());

  describe.concurrent('at night', () => {
    test('falls, walls, lava and fire hurt, and water helps', async ({ expect }) => {
      const visitor = await playground.visit();
      const { bot } = visitor;
      await visitor.run('setblock ~4 ~-1 ~ water', 'setblock ~-4 ~-1 ~ lava', 'tp @s ~4 ~12 ~');
      await until(() => bot.entity.isInWater && bot.entity.onGround);
      await visitor.run('fill ~ ~ ~4 ~ ~3 ~4 ladder', 'tp @s ~ ~9 ~4');
      await until(() => bot.entity.position.z > visitor.origin.z + 4 && bot.entity.position.y === visitor.origin.y);
      expect(await visitor.data('Health')).toBe('20.0f');
      expect(await visitor.injury('tp @s ~ ~10 ~')).toBe(7);
      await visitor.ticks(11);
      // Healing in the same tick would hide part of the damage.
      await visitor.run('effect give @s instant_health 1 4');
      await until(() => bot.health === 20);
      expect(await visitor.injury('setblock ~ ~1 ~ stone')).toBeCloseTo(1, 0);
      await visitor.run('setblock ~ ~1 ~ air', 'effect give @s instant_health 1 4', 'tp @s ~-4 ~-1 ~');
      await expect.poll(() => burns(bot.entity) && bot.health < 17).toBe(true);
      await visitor.run('tp @s ~4 ~-1 ~');
      await expect.poll(() => burns(bot.entity)).toBe(false);
    });

    test('hunger drains, and eating and rest restore', async ({ expect }) => {
      const visitor = await playground.visit();
      const { bot } = visitor;
      await visitor.hold('cooked_beef', 2);
      // Two seconds of it leave 13, however late the effect is cleared.
      await visitor.run('effect give @s hunger 2 255');
      await until(() => bot.food <= 15);
      await visitor.run('effect clear @s');
      expect(await visitor.injury('damage @s 3')).toBe(3);
      await bot.consume();
      await expect.poll(() => [bot.food, visitor.count('cooked_beef')]).toEqual([20, 1]);
      expect(bot.foodSaturation).toBeLessThan(12.9);
      await expect.poll(() => bot.health).toBeGreaterThan(17);
      await visitor.run('effect give @s hunger 9 255');
      await until(() => bot.food === 0);
      expect(await visitor.injury()).toBe(1);
      await visitor.run('effect clear @s', 'effect give @s saturation 1 9');
      await expect.poll(() => bot.food).toBe(10);
    });

    test('a player fights within reach, through armour, and the loser drops all', async ({ expect }) => {
      const [attacker, victim] = await Promise.all([playground.visit(), playground.visit()]);
      await attacker.hold('iron_sword');
      await victim.hold('diamond_chestplate');
      victim.bot.activateItem();
      await attacker.run(`tp ${victim.bot.username} ~8 ~ ~`);
      const target = await until(
        () =>
          attacker.bot.players[victim.bot.username]?.entity?.position.distanceTo(attacker.origin) < 10 &&
          attacker.bot.players[victim.bot.username].entity,
      );
      const injury = victim.injury();
      attacker.bot.attack(target);
      await attacker.ticks(16);
      await attacker.run(`tp ${victim.bot.username} ~2 ~ ~`);
      await until(async () => (await victim.data('OnGround')) === '1b');
      const pushed = once(victim.bot._client, 'entity_velocity');
      attacker.bot.attack(target);
      // 6 damage against 8 armour points and 2 toughness.
      expect(await injury).toBe(4.66);
      expect((await pushed)[0].velocity.x).toBeCloseTo(version === '1.21.11' ? 0.4 : 3200, 2);

      await victim.run(`damage @s 99 player_attack by ${attacker.bot.username}`);
      await expect
        .poll(() => attacker.bot.heard)
        .toContain(`${victim.bot.username} was slain by ${attacker.bot.username}`);
      await expect.poll(() => attacker.entity('item')?.getDroppedItem()?.name).toBe('diamond_chestplate');
      await expect.poll(() => [victim.bot.health, victim.bot.entity.position.x]).toEqual([20, 0.5]);
    });

    test('a zombie chases and hits, a creeper explodes, and a cow drops beef', async ({ expect }) => {
      const visitor = await playground.visit();
      expect(await visitor.injury('setblock ~3 ~ ~ stone', 'summon zombie ~5 ~ ~')).toBe(2.5);
      await visitor.run('kill @e[type=zombie,distance=..20]', 'tp @s ~ ~ ~', 'effect give @s resistance 99 3');
      expect(await visitor.injury('summon creeper ~ ~ ~4')).toBeGreaterThan(0.5);
      await expect.poll(() => visitor.block(0, -1, 3).name).toBe('air');
      const hit = (points) => visitor.run(`damage @e[type=cow,limit=1,sort=nearest] ${points}`);
      await visitor.run('summon cow ~9 ~ ~');
      const replies = await Promise.all([hit(4), hit(4), hit(14)]);
      expect(replies.map((reply) => reply.startsWith('Applied'))).toEqual([true, false, true]);
      expect(await visitor.run('execute if entity @e[nbt={Item:{id:"minecraft:beef"}}]')).toMatch(/^Test passed/);
    });
  });

  describe.sequential('towards morning', () => {
    test('a bed refuses near monsters, skips the night and sets the spawn, and the sun burns zombies', async ({
      expect,
    }) => {
      const visitor = await playground.visit();
      const { bot } = visitor;
      await playground.rule(['playersSleepingPercentage', 'players_sleeping_percentage'], 0);
      await visitor.set(2, 0, 0, 'red_bed[part=head,facing=east]');
      const bed = await visitor.set(1, 0, 0, 'red_bed[facing=east]');
      await visitor.run('summon zombie ~-4 ~ ~ {NoAI:1b}');
      await bot.activateBlock(bed);
      await expect.poll(() => bot.heard.at(-1)).toMatch(/monsters nearby/);
      await visitor.run('tp @e[type=zombie,distance=..9] ~-14 ~ ~');
      await until(() => visitor.entity('zombie').position.distanceTo(bed.position) > 10);
      await bot.sleep(bed);
      await expect.poll(() => [bot.isSleeping, bot.time.isDay]).toEqual([false, true]);
      await playground.rule(['keepInventory', 'keep_inventory'], true);
      await Promise.all([once(bot, 'spawn'), visitor.run('give @s apple', 'kill @s')]);
      expect(await visitor.data('Inventory[0].id')).toBe('"minecraft:apple"');
      expect(bot.entity.position.distanceTo(bed.position)).toBeLessThan(3);
      await expect.poll(() => burns(visitor.entity('zombie') ?? { metadata: [] })).toBe(true);
      await playground.rule(['mobGriefing', 'mob_griefing'], false);
      await Promise.all([once(bot._client, 'explosion'), visitor.run('summon creeper ~12 ~ ~ {ignited:1b}')]);
      expect(await visitor.run('execute if block ~12 ~-1 ~ grass_block')).toBe('Test passed');
      await playground.run('difficulty peaceful');
      await expect.poll(() => visitor.entity('zombie')).toBeUndefined();
    });

    test('a diver drowns once the air is gone', async ({ expect }) => {
      expect(await drowning).toEqual([2, true]);
    });

    test('the whitelist turns strangers away', async ({ expect }) => {
      const { server } = playground;
      expect(await playground.run('whitelist add Friend')).toBe('Added Friend to the whitelist');
      expect(await playground.run('whitelist on')).toBe('Whitelist is now turned on');
      const stranger = mineflayer.createBot({
        host: '127.0.0.1',
        port: server.port,
        username: 'Stranger',
        version,
        auth: 'offline',
      });
      expect(JSON.stringify(await once(stranger, 'kicked'))).toContain('multiplayer.disconnect.not_whitelisted');
      await server.join('Friend');
      expect(JSON.parse(server.file('whitelist.json'))).toMatchObject([{ name: 'Friend' }]);
      expect(server.log).not.toMatch(/ERROR|Dropping|moved wrongly/);
    });
  });
});
