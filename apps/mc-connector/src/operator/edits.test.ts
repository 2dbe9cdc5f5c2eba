import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Throttle } from './commands/throttle.ts';
import { LandRights } from './edits/land-rights.ts';
import { isInside, nextSlot, savedAreaOf, slotsOverlap } from './journal/saved-area.ts';
import { requireOwn } from './undo/undoer.ts';

const boxOf = (x, z) => ({ min: { x: 0, y: 0, z: 0 }, max: { x: x - 1, y: 0, z: z - 1 } });

it('always finds a slot inside the area and clear of the one that is kept', () => {
  const area = savedAreaOf({ x: 200_000, z: -300, 'side-chunks': 16 });
  const side = fc.integer({ min: 1, max: 40 });
  const check = (sizes) => {
    const kept = nextSlot(area, undefined, boxOf(30, 30), []);
    let last = kept;
    for (const [x, z] of sizes) {
      last = nextSlot(area, last, boxOf(x, z), [kept]);
      expect([isInside(last, area), slotsOverlap(last, kept)]).toEqual([true, false]);
    }
  };
  fc.assert(fc.property(fc.array(fc.tuple(side, side), { minLength: 60, maxLength: 80 }), check), {
    seed: 1,
    numRuns: 30,
  });
});

it('rests after a slow command, for as long as its share asks', async () => {
  const throttle = new Throttle(
    () => 0.25,
    () => 0,
  );
  const start = performance.now();
  await throttle.run(() => new Promise((resolve) => setTimeout(resolve, 30)));
  expect((await throttle.run(async () => performance.now())) - start).toBeGreaterThan(110);
});

it("keeps a vote winner out of another's area even with force, and lets them into their own", async () => {
  const region = { dimension: 'minecraft:overworld', box: boxOf(4, 4) };
  const area = {
    ...region.box,
    dimension: region.dimension,
    name: 'home',
    trust: 'operator',
    owner: { id: 'player:a' },
  };
  const rights = new LandRights({ all: async () => [area] });
  const refusalFor = async (id) => (await rights.touchedBy([region], { role: 'vote-winner', id }, true)).refusal?.code;
  expect([await refusalFor('player:b'), await refusalFor('player:a')]).toEqual(['refused', undefined]);
});

it('lets a vote winner undo the edits of this run, and not their own of an earlier one', () => {
  const principal = { role: 'vote-winner', id: 'player:alex', name: 'Alex' };
  const edit = { context: 'first', principal };
  expect(() => requireOwn(edit, { contextId: 'first', principal })).not.toThrow();
  expect(() => requireOwn(edit, { contextId: 'second', principal })).toThrow("not this run's own");
  expect(() => requireOwn(edit, { contextId: 'second', principal: { ...principal, role: 'operator' } })).not.toThrow();
});
