import { uuidToInts } from '@lodewright/minecraft';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { placesIn } from './place-replies.ts';

const WORDS = ' has the following entity data: ';
const forged = fc.constantFrom('[I; 1, 2, 3, 4]', '[1.0d, 2.0d, 3.0d]', '"minecraft:the_end"').map((d) => WORDS + d);
const player = (name) => fc.record({ name, uuid: fc.uuid(), x: fc.integer({ min: -3e7, max: 3e7 }) });
const read = (players) => {
  const reply = (data) => players.map((each) => each.name + WORDS + data(each)).join('');
  return placesIn({
    UUID: reply(({ uuid }) => `[I; ${uuidToInts(uuid).join(', ')}]`),
    Pos: reply(({ x }) => `[${x}.0d, 6.4E1d, -1.0E-4d]`),
    Dimension: reply(() => '"minecraft:overworld"'),
  });
};
const truth = (players) =>
  new Map(players.map(({ uuid, x }) => [uuid, { x, y: 64, z: 0, dimension: 'minecraft:overworld' }]));

it('reads every place from joined replies', () => {
  fc.assert(
    fc.property(fc.array(player(fc.string())), (players) => void expect(read(players)).toEqual(truth(players))),
    { seed: 21 },
  );
});

it('gives no place at all rather than one that a display name has forged', () => {
  const name = fc.array(fc.oneof(forged, fc.string()), { maxLength: 4 }).map((parts) => `${parts.join('')}Bob`);
  fc.assert(
    fc.property(
      fc.array(player(name)),
      (players) => void expect(read(players) ?? truth(players)).toEqual(truth(players)),
    ),
    { seed: 21 },
  );
});
