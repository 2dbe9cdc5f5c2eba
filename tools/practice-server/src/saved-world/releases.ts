/** The data version of 1.18, which gave chunks the layout that is read here. */
export const OLDEST_DATA = 2860;

/** The last release of each protocol that minecraft-data describes in full, with its data version. */
const RELEASES: [name: string, dataVersion: number][] = [
  ['1.20.1', 3465],
  ['1.20.2', 3578],
  ['1.20.4', 3700],
  ['1.20.6', 3839],
  ['1.21.1', 3955],
  ['1.21.3', 4082],
  ['1.21.4', 4189],
  ['1.21.5', 4325],
  ['1.21.6', 4435],
  ['1.21.8', 4440],
  ['1.21.10', 4556],
  ['1.21.11', 4671],
];

/** The oldest release that can open such a world, so that the least has to be upgraded. */
export function releaseFor(dataVersion: number): string | undefined {
  return RELEASES.find(([, newest]) => dataVersion <= newest)?.[0];
}
