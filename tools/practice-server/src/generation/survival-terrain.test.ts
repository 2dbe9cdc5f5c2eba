import { expect, test } from 'vitest';
import { traitsOf } from '../blocks/traits.ts';
import { Version } from '../game/version.ts';
import { VERSIONS } from '../testing/playground.ts';
import { ServerProcess } from '../testing/server-process.ts';
import { stateIn } from '../world/chunk.ts';
import { survivalTerrain } from './survival-terrain.ts';

const version = new Version('1.21.4');

test('a seed gives the same chunks in any order, and a spawn on grass', () => {
  const [first, second] = [survivalTerrain(version, 5n), survivalTerrain(version, 5n)];
  second.generate(4, -3);
  expect(second.generate(3, -3)).toEqual(first.generate(3, -3));
  expect(survivalTerrain(version, 6n).generate(3, -3)).not.toEqual(first.generate(3, -3));
  for (let seed = 1n; seed <= 10n; seed++) {
    const { spawn, generate } = survivalTerrain(version, seed);
    expect(traitsOf(stateIn(generate(spawn.x >> 4, 0), { ...spawn, y: spawn.y - 1 }), version).name).toBe(
      'grass_block',
    );
  }
});

test('ores lie at their depths and in their amounts', () => {
  const terrain = survivalTerrain(version, 1n);
  const heights = {};
  for (let i = 0; i < 64; i++) {
    terrain.generate((i & 7) * 3, (i >> 3) * 3).sections.forEach((section, level) => {
      for (let at = 0; at < (section.length ?? 0); at++) {
        const { name } = version.data.blocksByStateId[section[at]];
        if (name.endsWith('_ore'))
          (heights[name.replace(/deepslate_|_ore/g, '')] ??= []).push(level * 16 - 64 + (at >> 8));
      }
    });
  }
  const expected = {
    coal: [100, -6, 128],
    copper: [90, -22, 116],
    iron: [78, -64, 128],
    gold: [26, -64, 34],
    redstone: [36, -64, 18],
    lapis: [25, -64, 66],
    diamond: [25, -64, 18],
  };
  for (const [ore, [perChunk, low, high]] of Object.entries(expected)) {
    expect(Math.abs(heights[ore].length / 64 / perChunk - 1), ore).toBeLessThan(0.3);
    expect(
      heights[ore].filter((y) => y < low || y > high),
      ore,
    ).toEqual([]);
  }
});

test.concurrent.for(VERSIONS)(
  'a client on %s sees biomes, trees and animals, and monsters at night',
  async (name, { expect, onTestFinished }) => {
    const server = new ServerProcess(name);
    onTestFinished(() => server.remove());
    await server.start('--seed', '1');
    const bot = await server.join('Steve');
    const kinds = () => Object.values(bot.entities).map((entity) => entity.type);
    await expect.poll(kinds).toContain('animal');
    expect(kinds()).not.toContain('hostile');
    await server.rcon.run('time set midnight');
    await expect.poll(kinds).toContain('hostile');
    const biomes = () =>
      bot.world.getColumns().map(({ column }) => bot.registry.biomes[column.getBiome({ x: 0, y: 64, z: 0 })].name);
    await expect.poll(biomes).toEqual(expect.arrayContaining(['plains', 'forest']));
    const leaves = bot.findBlock({ matching: bot.registry.blocksByName.oak_leaves.id, maxDistance: 48 });
    expect(leaves.getProperties().persistent).toBe(false);
  },
);
