import type { BlockState } from '@lodewright/minecraft';
import { nameOf, partsOf } from '../shapes/parts.ts';
import { AXES, type Entry, entryInto } from '../shapes/ray.ts';
import { darker } from './colours.ts';
import { extentOf, type Projection, unproject } from './projection.ts';
import { glows, surfaceOf } from './surface.ts';

/** By the axis that a face is across. */
const LIGHT = { x: 0.72, y: 1, z: 0.86 };
const SHADE = 0.82;

/** One block's pixels. */
export interface Sprite {
  /** On the canvas, from the pixel of the block's lowest corner. */
  offsets: Int32Array;
  lit: Int32Array;
  /** Its colour where no sky is above. */
  shaded: Int32Array;
  opacity: Float32Array;
  /** Toward the eye, in blocks. */
  depth: Float32Array;
  /** 1, 2 or 4 for a pixel on the block's own x, y or z face, and 8 for one further in. */
  faces: Uint8Array;
}

export function spriteOf(state: BlockState, projection: Projection, canvasWidth: number): Sprite {
  const { eye, scale } = projection;
  const away = { x: -eye.x, y: -eye.y, z: -eye.z };
  const parts = partsOf(state).map((part) => ({ part, paint: surfaceOf(state, part[6], 16 / scale) }));
  const isLamp = glows(nameOf(state));
  const { start, width, height } = extentOf(projection, { x: 1, y: 1, z: 1 });
  const pixels: Record<keyof Sprite, number[]> = {
    offsets: [],
    lit: [],
    shaded: [],
    opacity: [],
    depth: [],
    faces: [],
  };
  for (let down = start[1]; down < start[1] + height; down++)
    for (let right = start[0]; right < start[0] + width; right++) {
      // A little off the middle, so that no ray runs exactly along an edge.
      const from = unproject(projection, [right + 0.501, down + 0.5003]);
      let nearest: (Entry & (typeof parts)[number]) | undefined;
      for (const each of parts) {
        const entry = entryInto(each.part, from, away);
        if (entry && entry.distance < (nearest?.distance ?? Infinity)) nearest = { ...entry, ...each };
      }
      if (!nearest) continue;
      const { axis, distance, part } = nearest;
      const at = { x: from.x + away.x * distance, y: away.y * distance, z: from.z + away.z * distance };
      const [u, v] = axis === 'y' ? [at.x, at.z] : [axis === 'x' ? at.z : at.x, at.y];
      const { colour, opacity } = nearest.paint({ axis, u: u * 16, v: v * 16 });
      const shines = isLamp && part[6] === undefined;
      pixels.offsets.push(down * canvasWidth + right);
      pixels.lit.push(shines ? colour : darker(colour, LIGHT[axis]));
      pixels.shaded.push(shines ? colour : darker(colour, LIGHT[axis] * SHADE));
      pixels.opacity.push(opacity);
      pixels.depth.push(at.x * eye.x + at.y * eye.y + at.z * eye.z);
      pixels.faces.push(Math.abs(at[axis] - 0.5) > 0.499 ? 1 << AXES.indexOf(axis) : 8);
    }
  return {
    offsets: Int32Array.from(pixels.offsets),
    lit: Int32Array.from(pixels.lit),
    shaded: Int32Array.from(pixels.shaded),
    opacity: Float32Array.from(pixels.opacity),
    depth: Float32Array.from(pixels.depth),
    faces: Uint8Array.from(pixels.faces),
  };
}
