import { encode } from 'fast-png';
import type { Colour } from './colours.ts';
import type { Vector } from './projection.ts';

export const PAPER = 0xf4f6f8;
const PALETTE_SIZE = 256;
const DOT = 2;

/** Five rows of three dots, a digit to a row. */
const GLYPHS: Record<string, string> = Object.fromEntries(
  '0:75557 1:26227 2:71747 3:71317 4:55711 5:74717 6:74757 7:71122 8:75757 9:75717 -:00700 x:55255 y:55222 z:07247'
    .split(' ')
    .map((glyph) => glyph.split(':') as [string, string]),
);

export const textWidth = (text: string): number => (text.length * 4 - 1) * DOT;

export class Canvas {
  readonly pixels: Int32Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Int32Array(width * height).fill(PAPER);
  }

  line(from: Vector, to: Vector, colour: Colour, thickness = 1): void {
    const steps = Math.ceil(Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]), 1));
    for (let step = 0; step <= steps; step++) {
      const along = (way: 0 | 1): number => from[way] + ((to[way] - from[way]) * step) / steps;
      this.square(along(0), along(1), thickness, colour);
    }
  }

  /** Centred on a pixel. It knows digits, the minus sign and the axes' letters. */
  text(text: string, [middle, down]: Vector, colour: Colour): void {
    const left = middle - textWidth(text) / 2;
    for (const [place, letter] of [...text].entries())
      for (const [row, dots] of [...(GLYPHS[letter] ?? '')].entries())
        for (const column of [0, 1, 2].filter((each) => Number(dots) & (4 >> each)))
          this.square(left + (place * 4 + column) * DOT, down + (row - 2.5) * DOT, DOT, colour);
  }

  paste(other: Canvas, [left, top]: Vector): void {
    for (let row = 0; row < other.height; row++)
      this.pixels.set(
        other.pixels.subarray(row * other.width, (row + 1) * other.width),
        (top + row) * this.width + left,
      );
  }

  /** With a palette, which makes it a third of the size. */
  toPng(): Uint8Array {
    const { pixels, width, height } = this;
    const counts = new Map<Colour, number>();
    for (let start = 0, end = 1; start < pixels.length; start = end++) {
      while (pixels[end] === pixels[start]) end++;
      const colour = pixels[start] ?? 0;
      counts.set(colour, (counts.get(colour) ?? 0) + end - start);
    }
    const { palette, places } = paletteOf([...counts].sort(([, a], [, b]) => b - a).map(([colour]) => colour));
    const data = new Uint8Array(pixels.length);
    for (let index = 0, place = 0; index < pixels.length; index++) {
      if (index === 0 || pixels[index] !== pixels[index - 1]) place = places.get(pixels[index] ?? 0) ?? 0;
      data[index] = place;
    }
    return encode({ width, height, data, channels: 1, palette: palette.map(channelsOf) });
  }

  private square(left: number, top: number, side: number, colour: Colour): void {
    const [x0, y0] = [Math.round(left), Math.round(top)];
    for (let y = Math.max(0, y0); y < Math.min(this.height, y0 + side); y++)
      for (let x = Math.max(0, x0); x < Math.min(this.width, x0 + side); x++) this.pixels[y * this.width + x] = colour;
  }
}

const channelsOf = (colour: Colour): number[] => [colour >> 16, (colour >> 8) & 255, colour & 255];

/** Merges colours that differ least until they fit, so that a rare one, such as a torch's, is kept. */
function paletteOf(commonestFirst: Colour[]): { palette: Colour[]; places: Map<Colour, number> } {
  for (let step = 1; ; step += 2) {
    const [palette, places, groups] = [[] as Colour[], new Map<Colour, number>(), new Map<number, number>()];
    for (const colour of commonestFirst) {
      const group = channelsOf(colour).reduce((key, channel) => key * 256 + Math.floor(channel / step), 0);
      if (!groups.has(group)) groups.set(group, palette.push(colour) - 1);
      places.set(colour, groups.get(group) ?? 0);
      if (palette.length > PALETTE_SIZE) break;
    }
    if (palette.length <= PALETTE_SIZE) return { palette, places };
  }
}
