import { boxBetween, drawBlueprint, parseBlockState, Structure } from '@lodewright/minecraft';
import fc from 'fast-check';
import { decode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { withConnections } from '../shapes/connections.ts';
import { drawPicture } from './picture.ts';

const origin = { x: 0, y: 64, z: 0 };
const blueprint = (palette, ...layers) => drawBlueprint({ origin, palette, layers });
const one = (block) => blueprint({ a: block }, ['a']);
const fingerprint = (structure, options) => Buffer.from(drawPicture(structure, options)).toString('base64');

/** The middle of the pixels of wool of one colour, in shares of the picture's sides. The legend has no such colour. */
function middleOf(png, colour) {
  const is = {
    yellow: ([r, g, b]) => r > 120 && g > 0.7 * r && b < 0.3 * r,
    magenta: ([r, g, b]) => r > 90 && b > 90 && g < 0.5 * r,
  }[colour];
  const { data, palette, width, height } = decode(png);
  const found = [...data.keys()].filter((index) => is(palette[data[index]]));
  const mean = (of) => found.reduce((sum, index) => sum + of(index), 0) / found.length;
  return { count: found.length, right: mean((at) => at % width) / width, down: mean((at) => at / width) / height };
}

describe('a picture', () => {
  const wool = { n: 'yellow_wool', s: 'magenta_wool' };
  const northAndSouth = blueprint(wool, ['n', '.', '.', 's']);

  it.each([
    ['southeast', 1, -1],
    ['southwest', -1, -1],
    ['northwest', -1, 1],
    ['northeast', 1, 1],
    ['top', 0, -1],
  ])('from the %s has north where somebody there would see it', (view, right, down) => {
    const png = drawPicture(northAndSouth, { view });
    const [north, south] = [middleOf(png, 'yellow'), middleOf(png, 'magenta')];
    const sign = (value) => Math.sign(Math.round(value * 50)) + 0;
    expect([sign(north.right - south.right), sign(north.down - south.down)]).toEqual([right, down]);
  });

  it('hides what is under a roof, unless the roof is glass or is cut away', () => {
    const shown = (roof, cutAtY) => {
      const covered = blueprint({ n: 'yellow_wool', r: roof }, ['n'], ['r']);
      return (
        fingerprint(covered, { view: 'top', cutAtY }) !==
        fingerprint(blueprint({ n: 'stone', r: roof }, ['n'], ['r']), { view: 'top', cutAtY })
      );
    };
    expect([shown('bricks'), shown('glass'), shown('bricks', 64)]).toEqual([false, true, true]);
  });

  it('tells every shape and facing apart', () => {
    const sides = ['north', 'east', 'south', 'west'];
    const blocks = [
      ...['oak_planks', 'oak_slab', 'oak_slab[type=top]', 'glass', 'torch', 'oak_fence', 'glass_pane'],
      ...['oak_stairs[half=top]', 'oak_stairs[shape=outer_left]', 'oak_stairs[shape=inner_left]'],
      ...['oak_stairs', 'oak_door', 'wall_torch', 'ladder'].flatMap((id) => sides.map((to) => `${id}[facing=${to}]`)),
      ...['oak_fence', 'glass_pane'].flatMap((id) => sides.map((side) => `${id}[${side}=true]`)),
    ];
    expect(new Set(blocks.map((block) => fingerprint(one(block)))).size).toBe(blocks.length);
  });

  it('marks the coordinates', () => {
    const moved = one('stone').placed({ x: 1, y: 0, z: 0 }, 0);
    expect(fingerprint(moved)).not.toBe(fingerprint(one('stone')));
  });

  it('is a PNG of under 150 KB for any blocks, and for none', () => {
    const states = ['air', 'stone', 'mod:thing', 'water', 'oak_stairs[facing=up]', 'snow[layers=x]', 'red_bed', 'vine'];
    const views = fc.constantFrom('southeast', 'northwest', 'top', 'corners');
    const property = fc.property(fc.nat(9), fc.array(fc.constantFrom(...states)), views, (side, blocks, view) => {
      const structure = new Structure(boxBetween(origin, { x: -side, y: 66, z: side }));
      blocks.forEach((block, index) => (structure.cells[index * 7] = structure.numberOf(parseBlockState(block))));
      const png = drawPicture(structure, { view, side: 400 });
      expect(png.length).toBeLessThan(150_000);
      expect(decode(png).width).toBeGreaterThan(100);
    });
    fc.assert(property, { seed: 19, numRuns: 25 });
  });
});

describe('a design as the game shapes it', () => {
  it('turns the corners of stairs', () => {
    const palette = { s: 'oak_stairs[facing=south]', e: 'oak_stairs[facing=east]', w: 'oak_stairs[facing=west]' };
    const roof = withConnections(blueprint(palette, ['sss', 'e.w']));
    const shapes = [0, 1, 2].map((x) => roof.at({ ...origin, x }).properties.shape);
    expect(shapes).toEqual(['outer_left', 'straight', 'outer_right']);
  });

  it('joins a fence to its kind and to whole blocks, and not to a pane', () => {
    const palette = { f: 'oak_fence', s: 'stone', p: 'glass_pane' };
    const { properties } = withConnections(blueprint(palette, ['.p.', 'ffs'])).at({ x: 1, y: 64, z: 1 });
    expect(properties).toEqual({ north: 'false', east: 'true', south: 'false', west: 'true' });
  });
});
