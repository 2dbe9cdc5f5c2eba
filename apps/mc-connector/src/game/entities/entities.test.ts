import { printSnbt, tagAt } from '@lodewright/minecraft';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { EntityData } from './entity-data.ts';
import { entitySearch, parseCount } from './entity-search.ts';

const UUID = '00000001-0000-0002-0000-000300000004';
const WORDS = ' has the following entity data: ';

it("reads an entity's real data whatever its name imitates", async () => {
  const unit = fc.constantFrom(WORDS, '{UUID: [I; 1, 2, 3, 4], Health: 99f', '}', ',a:', '"', "'", '\\', '\n', 'Rex');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit }), async (name) => {
      const data = `{CustomName: ${printSnbt({ type: 'string', value: name })}, Health: 5f, UUID: [I; 1, 2, 3, 4]}`;
      const rcon = { read: async (command) => name + WORDS + (command.endsWith(' UUID') ? '[I; 1, 2, 3, 4]' : data) };
      const record = await new EntityData(rcon).read(UUID);
      expect([record.displayName, tagAt(record.data, 'Health').value]).toEqual([name, 5]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

it("does not take another entity's data, nor quote the reply", async () => {
  const rcon = { read: async () => `secret${WORDS}{UUID: [I; 9, 9, 9, 9]}` };
  await expect(new EntityData(rcon).read(UUID)).rejects.toThrow(/^(?!.*secret).*was not the game's/);
});

it('searches from the exact position, in one dimension', () => {
  expect(entitySearch({ x: 1, y: 1e-7, z: -3, dimension: 'minecraft:the_end', type: 'minecraft:pig' }).count).toBe(
    'execute in minecraft:the_end positioned 1.000 0.000 -3.000 if entity @e[type=minecraft:pig,distance=..64.000]',
  );
});

it.each([
  [{ x: 1, z: 2 }, 'all of x, y and z'],
  [{ player: 'Steve', x: 1, y: 2, z: 3 }, 'not both'],
  [{ radius: 5 }, 'needs a centre'],
])('refuses the search %j', (input, message) => {
  expect(() => entitySearch(input)).toThrow(message);
});

it('reads a count in the wording of old and new versions', () => {
  expect(['Test passed, count: 3', 'Test passed. Count: 4', 'Test failed', ''].map(parseCount)).toEqual([3, 4, 0, 0]);
});
