import { boxBetween, boxHolds, splitBox, Structure, touchedBoxes, volumeOf } from '@lodewright/minecraft';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellAt, without } from './commands/pieces.ts';
import { findDifferences } from './journal/differences.ts';
import { findRoom, isProtectedFrom, recentAmong } from './journal/journal-space.ts';
import { savedAreaOf } from './journal/saved-area.ts';

const pointWithin = (most) => fc.record(Object.fromEntries(['x', 'y', 'z'].map((axis) => [axis, fc.nat(most[axis])])));
const BOX = { min: { x: 0, y: 0, z: 0 }, max: { x: 9, y: 5, z: 9 } };
const point = pointWithin(BOX.max);
const keysOf = (points) => points.map(({ x, y, z }) => `${x} ${y} ${z}`).sort();
const SEEDED = { seed: 1, numRuns: 60 };

it('finds every differing cell once, and a lone one in a dozen questions', async () => {
  const check = async (cells) => {
    const [found, differing] = [[], [...new Map(cells.map((cell) => [keysOf([cell])[0], cell])).values()]];
    let questions = 0;
    await findDifferences([BOX], {
      isSame: async (boxes) => (questions++, !boxes.some((box) => differing.some((cell) => boxHolds(box, cell)))),
      found: async (cell) => void found.push(cell),
    });
    expect(keysOf(found)).toEqual(keysOf(differing));
    if (differing.length === 1) expect(questions).toBeLessThanOrEqual(13);
  };
  await fc.assert(fc.asyncProperty(fc.array(point, { maxLength: 8 }), check), SEEDED);
});

it('cuts a box into pieces that hold each cell outside the holes once', () => {
  const check = (corners) => {
    const holes = corners.map(([a, b]) => boxBetween(a, b));
    const cellsOf = (box) => splitBox(box, 1).map(({ min }) => min);
    const outside = cellsOf(BOX).filter((cell) => !holes.some((hole) => boxHolds(hole, cell)));
    expect(keysOf(without(BOX, holes).flatMap(cellsOf))).toEqual(keysOf(outside));
  };
  fc.assert(fc.property(fc.array(fc.tuple(point, point), { maxLength: 5 }), check), SEEDED);
});

it('covers scattered blocks with little more than themselves', () => {
  const far = { x: 511, y: 1, z: 511 };
  const check = (cells) => {
    const structure = new Structure({ min: BOX.min, max: far });
    for (const cell of cells) structure.cells[structure.indexOf(cell)] = 1;
    const boxes = touchedBoxes(structure);
    for (const cell of cells) expect(boxes.filter((box) => boxHolds(box, cell))).toHaveLength(1);
    expect(Math.max(...boxes.map(volumeOf))).toBeLessThanOrEqual(2_048);
  };
  fc.assert(fc.property(fc.array(pointWithin(far), { minLength: 1, maxLength: 20 }), check), { seed: 1, numRuns: 8 });
});

it("protects a week's edits from others, and from a vote winner their own too", () => {
  const now = Date.parse('2026-01-10');
  const region = { dimension: 'minecraft:overworld', box: cellAt(BOX.min), saved: BOX };
  const { parts } = findRoom(savedAreaOf({ x: 200_000, z: 0, 'side-chunks': 8 }), [], [region], []);
  const edit = (id, at) => ({ id, root: id, at, principal: { id: 'player:eve' }, copies: 'both', parts });
  const [recent, ...others] = recentAmong(
    [edit('old', '2026-01-02T00:00:00Z'), edit('new', '2026-01-04T00:00:00Z')],
    now,
  );
  expect([recent.id, others]).toEqual(['new', []]);
  const by = (role, id) => isProtectedFrom({ role, id }, recent);
  expect([by('operator', 'player:eve'), by('operator', 'player:ada'), by('vote-winner', 'player:eve')]).toEqual([
    false,
    true,
    true,
  ]);
});
