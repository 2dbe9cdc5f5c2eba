import type { Colour } from '../pictures/colours.ts';
import { blankImage, ROW_BYTES, SIDE, setPixel } from './tile-image.ts';

const NOTHING = -32_768;
/** How much a slope of one block changes the light, and the most that any does. */
const [LIGHT_STEP, MOST_LIGHT] = [0.11, 0.3];

const lightOn = (slope: number): number =>
  1 + Math.sign(slope) * Math.min(MOST_LIGHT, LIGHT_STEP * Math.sqrt(Math.abs(slope)));

export interface Heights {
  lowest: number;
  highest: number;
}

/** A region from above. Its x and z run from 0 to 511. */
export class Surface {
  private readonly colours = new Int32Array(SIDE * SIDE);
  private readonly heights = new Int16Array(SIDE * SIDE).fill(NOTHING);

  set(x: number, z: number, colour: Colour, height: number): void {
    this.colours[z * SIDE + x] = colour;
    this.heights[z * SIDE + x] = height;
  }

  /** Undefined if it has no block there. */
  heightsIn(from: { x: number; z: number }, to: { x: number; z: number }): Heights | undefined {
    let [lowest, highest] = [Infinity, -Infinity];
    for (let z = from.z; z <= to.z; z++)
      for (const height of this.heights.subarray(z * SIDE + from.x, z * SIDE + to.x + 1)) {
        if (height === NOTHING) continue;
        lowest = Math.min(lowest, height);
        highest = Math.max(highest, height);
      }
    return lowest <= highest ? { lowest, highest } : undefined;
  }

  /** Lit from the north-west. */
  toImage(): Buffer {
    const image = blankImage();
    for (let z = 0; z < SIDE; z++)
      for (let x = 0; x < SIDE; x++) {
        const at = z * SIDE + x;
        if (this.heights[at] === NOTHING) continue;
        // The first row and column take the slope of the next, so that no tile depends on its neighbours.
        const slope = this.rise(x > 0 ? at : at + 1, 1) + this.rise(z > 0 ? at : at + SIDE, SIDE);
        const light = slope === 0 ? 1 : lightOn(slope);
        const colour = this.colours[at] ?? 0;
        const offset = z * ROW_BYTES + 1 + x * 4;
        setPixel(image, offset, (colour >> 16) * light, ((colour >> 8) & 255) * light, (colour & 255) * light);
      }
    return image;
  }

  private rise(at: number, step: number): number {
    const here = this.heights[at] ?? NOTHING;
    const before = this.heights[at - step] ?? NOTHING;
    return here === NOTHING || before === NOTHING ? 0 : here - before;
  }
}
