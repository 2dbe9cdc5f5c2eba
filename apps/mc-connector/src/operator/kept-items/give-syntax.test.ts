import { printSnbt, quoteString, stringOf, tagAt } from '@lodewright/minecraft';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { storedItem } from './give-syntax.ts';

it('stores an item as each version does', () => {
  expect(printSnbt(storedItem('iron_axe{Damage:10} 2', false))).toBe(
    '{id:"minecraft:iron_axe",tag:{Damage:10},Count:2b}',
  );
  expect(printSnbt(storedItem('mod:axe[ damage = 10 , !tool ]', true))).toBe(
    '{id:"mod:axe",components:{"minecraft:damage":10,"!minecraft:tool":{}},count:1}',
  );
});

it.each(['stick[damage]', 'stick[', 'stick 65', 'stick two', '[]'])('refuses %s', (text) => {
  expect(() => storedItem(text, true)).toThrow(/syntax of give|1 to 64/);
});

it('keeps any text inside a component', () => {
  fc.assert(
    fc.property(fc.string(), (name) => {
      const item = storedItem(`stick[custom_name=${quoteString(name)}] 3`, true);
      expect(stringOf(tagAt(item, 'components', 'minecraft:custom_name'))).toBe(name);
    }),
    { seed: 1, numRuns: 200 },
  );
});
