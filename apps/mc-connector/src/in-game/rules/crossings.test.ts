import { expect, it } from 'vitest';
import { crossingsOf } from './crossings.ts';
import { scoreRowsIn } from './player-rows.ts';

const dimension = 'minecraft:overworld';
const pad = { from: { x: 0, y: 63, z: 0 }, to: { x: 0, y: 63, z: 2 }, dimension };
const at = (x, y = 64, z = 1) => ({ x, y, z, dimension });
const kinds = (...move) => crossingsOf(pad, ...move).map(({ kind }) => kind);

it('counts standing on a pad as inside, and a jump there as no crossing', () => {
  expect(kinds(false, at(-0.5), at(0.5))).toEqual(['enters']);
  expect(kinds(true, at(0.5), at(0.5, 65.25))).toEqual([]);
  expect(kinds(true, at(0.5), at(1.1))).toEqual(['leaves']);
});

it('sees a runner cross a thin line between two looks, and when', () => {
  const [enters, leaves] = crossingsOf(pad, false, at(-0.4), at(1.2));
  expect([enters.kind, enters.share, leaves.kind]).toEqual(['enters', 0.25, 'leaves']);
});

it('sees a fall through it, but no teleport past it, and no other dimension', () => {
  expect(kinds(false, at(0.5, 70), at(0.5, 58))).toEqual(['enters', 'leaves']);
  expect(kinds(false, at(-5), at(5))).toEqual([]);
  expect(kinds(false, undefined, { ...at(0.5), dimension: 'minecraft:the_nether' })).toEqual([]);
});

let seed = 22;
const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;

it('alternates entering and leaving on any walk', () => {
  const seen = [];
  for (let step = 0, from = at(-2); step < 5_000; step++) {
    const to = at(random() * 5 - 2, 62 + random() * 5, random() * 6 - 2);
    seen.push(...kinds(seen.at(-1) === 'enters', from, to));
    from = to;
  }
  expect(seen.length).toBeGreaterThan(200);
  expect(seen).toEqual(seen.map((_, index) => (index % 2 === 0 ? 'enters' : 'leaves')));
});

it('reads back the scores of any joined reply', () => {
  const word = () => Array.from({ length: 1 + random() * 12 }, () => 'ab1_]@-: '[Math.floor(random() * 9)]).join('');
  for (let round = 0; round < 300; round++) {
    const values = Array.from({ length: random() * 6 }, () => String(Math.trunc((random() - 0.5) * 2 ** 32)));
    const label = word();
    const reply = values.map((value) => `${word()} has ${value} [${label}]`).join('');
    expect(scoreRowsIn(reply).map(({ data }) => data)).toEqual(values);
  }
});
