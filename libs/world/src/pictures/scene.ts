import type { Structure } from '@lodewright/minecraft';
import { isWholeBlock, nameOf, partsOf } from '../shapes/parts.ts';
import type { Canvas } from './canvas.ts';
import { darker, mix } from './colours.ts';
import type { Projection, Vector } from './projection.ts';
import { type Sprite, spriteOf } from './sprite.ts';
import { opacityOf } from './surface.ts';

const [EMPTY, PARTIAL, CLEAR, SOLID] = [0, 1, 2, 3];
const FAR = -1e9;

function kindsOf({ palette }: Structure): Uint8Array {
  const kinds = palette.map((state) => {
    const parts = partsOf(state);
    if (!isWholeBlock(parts)) return parts.length === 0 ? EMPTY : PARTIAL;
    return opacityOf(nameOf(state)) < 1 ? CLEAR : SOLID;
  });
  return Uint8Array.from([EMPTY, ...kinds]);
}

/** For each column, the height of the top block that keeps the sky out. */
function roofsOf({ cells, palette, size }: Structure, kinds: Uint8Array): Int16Array {
  const shades = [false, ...palette.map(({ id }, index) => kinds[index + 1] === SOLID || /_(stairs|slab)$/.test(id))];
  const layer = size.x * size.z;
  return new Int16Array(layer).map((_, column) => {
    let y = size.y - 1;
    while (y >= 0 && !shades[cells[y * layer + column] ?? 0]) y--;
    return y;
  });
}

/** Paints the blocks from the furthest to the nearest. `origin` is the pixel of the structure's lowest corner. */
export function paintScene(canvas: Canvas, structure: Structure, projection: Projection, origin: Vector): void {
  const { cells, palette, size } = structure;
  const { pixels, width } = canvas;
  const { eye } = projection;
  const kinds = kindsOf(structure);
  const roofs = roofsOf(structure, kinds);
  const depths = new Float32Array(pixels.length).fill(FAR);
  const sprites: (Sprite | undefined)[] = [];
  const [stepX, stepZ, layer] = [Math.sign(eye.x), Math.sign(eye.z), size.x * size.z];
  const offsetOf = ([right, down]: Vector): number => down * width + right;
  const [home, east, up, south] = [
    offsetOf(origin),
    offsetOf(projection.x),
    offsetOf(projection.y),
    offsetOf(projection.z),
  ];

  for (let y = 0; y < size.y; y++)
    for (let row = 0; row < size.z; row++)
      for (let place = 0; place < size.x; place++) {
        const x = stepX < 0 ? size.x - 1 - place : place;
        const z = stepZ < 0 ? size.z - 1 - row : row;
        const column = z * size.x + x;
        const index = y * layer + column;
        const cell = cells[index] ?? 0;
        const state = kinds[cell] === EMPTY ? undefined : palette[cell - 1];
        if (!state) continue;
        const [hasX, hasZ] = [place + 1 < size.x, row + 1 < size.z];
        const besideX = hasX ? (cells[index + stepX] ?? 0) : 0;
        const besideZ = hasZ ? (cells[index + stepZ * size.x] ?? 0) : 0;
        const hides = (other: number): boolean => kinds[other] === SOLID || (kinds[other] === CLEAR && other === cell);
        // These are sets of faces, numbered as in a sprite.
        const hidden =
          (stepX === 0 || hides(besideX) ? 1 : 0) |
          (hides(cells[index + layer] ?? 0) ? 2 : 0) |
          (stepZ === 0 || hides(besideZ) ? 4 : 0);
        if (hidden === 7) continue;
        const shaded =
          (hasX && (roofs[column + stepX] ?? 0) > y ? 1 : 0) |
          ((roofs[column] ?? 0) > y ? 2 | 8 : 0) |
          (hasZ && (roofs[column + stepZ * size.x] ?? 0) > y ? 4 : 0);
        const sprite = (sprites[cell] ??= spriteOf(state, projection, width));
        const start = home + x * east + y * up + z * south;
        const depth = x * eye.x + y * eye.y + z * eye.z;
        for (let pixel = 0; pixel < sprite.offsets.length; pixel++) {
          const face = sprite.faces[pixel] ?? 0;
          if (face & hidden) continue;
          const at = start + (sprite.offsets[pixel] ?? 0);
          const colour = (face & shaded ? sprite.shaded[pixel] : sprite.lit[pixel]) ?? 0;
          const opacity = sprite.opacity[pixel] ?? 1;
          pixels[at] = opacity === 1 ? colour : mix(pixels[at] ?? 0, colour, opacity);
          depths[at] = depth + (sprite.depth[pixel] ?? 0);
        }
      }
  outline(canvas, depths, stepX === 0 ? 0.3 : Math.max(0.5, 4 / projection.scale));
  if (stepX === 0) shadeByHeight(canvas, depths, size.y);
}

/** Darkens each edge behind which the scene drops away. That is what sets a roof off from a floor of the same wood. */
function outline({ pixels, width }: Canvas, depths: Float32Array, drop: number): void {
  for (let at = width; at < pixels.length - width; at++) {
    const limit = (depths[at] ?? FAR) - drop;
    if (limit < FAR) continue;
    const lowest = Math.min(depths[at - 1] ?? 0, depths[at + 1] ?? 0, depths[at - width] ?? 0, depths[at + width] ?? 0);
    if (lowest < limit) pixels[at] = darker(pixels[at] ?? 0, 0.62);
  }
}

/** From above, the higher is the brighter. */
function shadeByHeight({ pixels }: Canvas, depths: Float32Array, height: number): void {
  depths.forEach((depth, at) => {
    if (depth > FAR) pixels[at] = darker(pixels[at] ?? 0, 0.68 + 0.04 * Math.round((8 * depth) / height));
  });
}
