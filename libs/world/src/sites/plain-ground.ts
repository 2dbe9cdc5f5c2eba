import { addPoints, type Box, boxAround, parseBlockState, Structure } from '@lodewright/minecraft';
import { columnsOf } from './ground.ts';

const MARGIN = 3;
const DEPTH = 12;
const GRASS = parseBlockState('grass_block');
const DIRT = parseBlockState('dirt');

/** Where to look for the ground around a design. */
export const groundBoxOf = ({ min, max }: Box): Box => ({
  min: addPoints(min, { x: -MARGIN, y: -DEPTH, z: -MARGIN }),
  max: { x: max.x + MARGIN, y: Math.min(max.y, min.y + DEPTH) + 1, z: max.z + MARGIN },
});

type Heights = (x: number, z: number) => number;

/**
 * A smooth slope, made from the mean height of the land in each quarter of `seen`. Four numbers can spell nothing,
 * whatever players have dug or built there. Undefined if a quarter has no land.
 */
export function plainHeightsOf(seen: Structure): Heights | undefined {
  const { min, max } = seen.box;
  const columns = columnsOf(seen).filter((column) => column !== undefined);
  const means = [0, 1, 2, 3].map((quarter) => {
    const own = columns.filter(
      ({ x, z }) => Number(2 * x > min.x + max.x) + 2 * Number(2 * z > min.z + max.z) === quarter,
    );
    return Math.round(own.reduce((sum, { ground, fluid }) => sum + (fluid?.y ?? ground), 0) / own.length);
  });
  if (means.some(Number.isNaN)) return undefined;
  const [northWest = 0, northEast = 0, southWest = 0, southEast = 0] = means;
  const between = (a: number, b: number, share: number): number => a + (b - a) * (2 * share - 0.5);
  return (x, z) => {
    const [east, south] = [(x - min.x) / (max.x - min.x), (z - min.z) / (max.z - min.z)];
    const height = between(between(northWest, northEast, east), between(southWest, southEast, east), south);
    return Math.max(min.y, Math.min(max.y, Math.round(height)));
  };
}

/** A design in a box of plain grass. */
export function onPlainGround(design: Structure, { min, max }: Box, heightAt: Heights): Structure {
  const lowest = Math.min(...[min.x, max.x].flatMap((x) => [min.z, max.z].map((z) => heightAt(x, z))));
  const result = new Structure(
    boxAround(design.box, { min: { ...min, y: Math.min(lowest, design.box.min.y - 1) }, max }),
  );
  const [grass, dirt] = [result.numberOf(GRASS), result.numberOf(DIRT)];
  for (let x = min.x; x <= max.x; x++)
    for (let z = min.z; z <= max.z; z++) {
      // It stops at the design's lowest block, so that it fills no cellar.
      let top = result.box.min.y;
      for (const height = heightAt(x, z); top < height && !design.at({ x, y: top, z });) top++;
      for (let y = result.box.min.y; y <= top; y++)
        result.cells[result.indexOf({ x, y, z })] = y === top ? grass : dirt;
    }
  result.paste(design);
  return result;
}
