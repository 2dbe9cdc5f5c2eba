import { Structure } from '@lodewright/minecraft';
import { Losses } from '@lodewright/world';
import { expect, it } from 'vitest';
import { plugLeaks } from './leaks.ts';

it('puts glass for a missing block under or beside water, and for no other', () => {
  const column = ['crafter', 'stone', 'crafter', 'water', 'crafter'];
  const whole = new Structure({ min: { x: 0, y: 0, z: 0 }, max: { x: 1, y: 4, z: 0 } });
  column.forEach((name, y) => whole.set({ x: 0, y, z: 0 }, { id: `minecraft:${name}`, properties: {} }));
  whole.set({ x: 1, y: 3, z: 0 }, { id: 'minecraft:crafter', properties: {} });
  const fitted = whole.map(({ state }) => (state.id === 'minecraft:crafter' ? undefined : state));
  const losses = new Losses();
  plugLeaks(whole, fitted, losses);
  const at = (x, y) => fitted.at({ x, y, z: 0 })?.id.slice('minecraft:'.length);
  expect(column.map((_, y) => at(0, y))).toEqual([undefined, 'stone', 'glass', 'water', undefined]);
  expect([at(1, 3), at(1, 2)]).toEqual(['glass', undefined]);
  expect(losses.all).toMatchObject([{ id: 'minecraft:crafter', count: 2, at: { x: 0, y: 2, z: 0 } }]);
});
