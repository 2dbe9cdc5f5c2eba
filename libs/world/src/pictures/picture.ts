import { type Box, boxAround, Structure } from '@lodewright/minecraft';
import { withConnections } from '../shapes/connections.ts';
import { partsOf } from '../shapes/parts.ts';
import { Canvas } from './canvas.ts';
import { drawLegend, marginOf } from './legend.ts';
import { CORNERS, extentOf, projectionOf, type Vector, type Viewpoint } from './projection.ts';
import { paintScene } from './scene.ts';

const MAX_BYTES = 150_000;
const MAX_SCALE = 40;
const MIN_SCALE = 2;
const ABOVE_AND_BELOW = 28;

export interface PictureOptions {
  /** `corners` is a sheet of all four. By default it is seen from the south-east. */
  view?: Viewpoint | 'corners';
  /** What is above this height is left out. */
  cutAtY?: number;
  /** The longer side in pixels, which only a structure of over about 300 blocks a side exceeds. */
  side?: number;
}

/** The least box that holds all that is to be seen, or the lowest layer if there is nothing. */
function visibleBox({ cells, palette, size, box }: Structure, cutAtY: number): Box {
  const isVisible = [false, ...palette.map((state) => partsOf(state).length > 0)];
  let bounds: Box | undefined;
  for (let y = 0; y < size.y && box.min.y + y <= cutAtY; y++)
    for (let z = 0; z < size.z; z++) {
      const row = cells.subarray((y * size.z + z) * size.x, (y * size.z + z + 1) * size.x);
      const first = row.findIndex((cell) => isVisible[cell] === true);
      if (first < 0) continue;
      const min = { x: box.min.x + first, y: box.min.y + y, z: box.min.z + z };
      const span = { min, max: { ...min, x: box.min.x + row.findLastIndex((cell) => isVisible[cell] === true) } };
      bounds = boxAround(bounds ?? span, span);
    }
  return bounds ?? { min: box.min, max: { ...box.max, y: box.min.y } };
}

function drawView(structure: Structure, viewpoint: Viewpoint, side: number): Canvas {
  const margin = marginOf(structure.box);
  for (let scale = MAX_SCALE; ; scale--) {
    const projection = projectionOf(viewpoint, scale);
    const { start, width, height } = extentOf(projection, structure.size);
    if (scale > MIN_SCALE && Math.max(width + 2 * margin, height + 2 * ABOVE_AND_BELOW) > side) continue;
    const canvas = new Canvas(width + 2 * margin, height + 2 * ABOVE_AND_BELOW);
    const origin: Vector = [margin - start[0], ABOVE_AND_BELOW - start[1]];
    paintScene(canvas, structure, projection, origin);
    drawLegend(canvas, structure.box, projection, origin);
    return canvas;
  }
}

function drawSheet(structure: Structure, side: number): Canvas {
  const views = CORNERS.map((corner) => drawView(structure, corner, side * 0.7));
  const [width, height] = [Math.max(...views.map((view) => view.width)), Math.max(...views.map((view) => view.height))];
  const sheet = new Canvas(2 * width, 2 * height);
  views.forEach((view, place) => sheet.paste(view, [(place % 2) * width, Math.floor(place / 2) * height]));
  return sheet;
}

/** A PNG of a structure. A busy scene is drawn smaller, to come under 150 KB where its blocks still have a pixel each. */
export function drawPicture(structure: Structure, options: PictureOptions = {}): Uint8Array {
  const { view = 'southeast', cutAtY = Infinity } = options;
  const cropped = new Structure(visibleBox(structure, cutAtY));
  cropped.paste(structure);
  const shown = withConnections(cropped);
  for (let side = options.side ?? 960, before = Infinity; ;) {
    const png = (view === 'corners' ? drawSheet(shown, side) : drawView(shown, view, side)).toPng();
    if (png.length < MAX_BYTES || png.length >= before) return png;
    before = png.length;
    side *= 0.9 * Math.sqrt(MAX_BYTES / png.length);
  }
}
