import { boxBetween, parseBlockState, Structure } from '@lodewright/minecraft';
import { describe, expect, it } from 'vitest';
import { onPlainGround, plainHeightsOf } from './plain-ground.ts';
import { surveySite } from './survey.ts';

const SITE = boxBetween({ x: 0, y: 0, z: 0 }, { x: 31, y: 20, z: 15 });

function land(blockAt) {
  const seen = new Structure(SITE);
  seen.cells.forEach((_, index) => (seen.cells[index] = seen.numberOf(parseBlockState(blockAt(seen.pointOf(index))))));
  return seen;
}

/** A pond in the west, a slope, and a wooded shelf from x 20 on. */
const hill = ({ x, y }) =>
  y <= Math.min(10, x >> 1) ? 'stone' : y <= 2 ? 'water' : x >= 20 && y === 15 ? 'oak_leaves' : 'air';
const survey = (blockAt, claimed = []) => surveySite(land(blockAt), SITE, { x: 6, z: 6 }, claimed);

describe('a survey', () => {
  it('gives the ground under trees and water, and the level spot nearest to the middle', () => {
    const { ground, step, heights, cover, columns, best } = survey((at) =>
      at.x === 22 && at.y === 11 ? 'oak_log' : hill(at),
    );
    expect({ ground, step, columns }).toEqual({
      ground: { lowest: 0, highest: 10 },
      step: 2,
      columns: { water: 64, lava: 0, underTrees: 192, settled: 0, unknown: 0 },
    });
    expect([heights[0].join(' '), cover[0]]).toEqual(['0 1 2 3 4 5 6 7 8 9 10 10 10 10 10 10', '~~........TTTTTT']);
    expect(best).toMatchObject({ from: { x: 20, y: 10, z: 5 }, to: { x: 25, y: 10, z: 10 }, earthworks: 0 });
  });

  it('keeps away from what people made or claimed, and may find no spot', () => {
    const settled = (at) => (at.x === 28 && at.y === 11 && at.z === 8 ? 'torch' : hill(at));
    expect(survey(settled).best.to.x).toBeLessThan(20);
    expect(survey(settled, [boxBetween({ x: 0, y: 0, z: 0 }, { x: 19, y: 0, z: 15 })]).best).toBeNull();
  });
});

describe('plain ground', () => {
  it('follows the slope, and shows nothing of letters that were dug or built there', () => {
    const design = new Structure(boxBetween({ x: 12, y: 7, z: 6 }, { x: 14, y: 9, z: 8 }));
    const written = (at) =>
      at.z === 3 && at.x === 24 ? (at.y === 10 ? 'air' : at.y === 11 ? 'red_wool' : hill(at)) : hill(at);
    const plain = onPlainGround(design, SITE, plainHeightsOf(land(hill)));
    const top = (x) => [...Array(21).keys()].findLast((y) => plain.at({ x, y, z: 0 }));
    expect(top(30)).toBeGreaterThan(top(1) + 5);
    expect(onPlainGround(design, SITE, plainHeightsOf(land(written)))).toEqual(plain);
  });
});
