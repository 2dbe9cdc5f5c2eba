/** The types of `canvas`, where the script may call `build_structure`. */
export const CANVAS_TYPES = `
type CanvasPoint = { x: number; y: number; z: number };
type BuildInput = Parameters<typeof tools.build_structure>[0] & {};
declare const canvas: {
  set(x: number, y: number, z: number, block: string): void;
  get(x: number, y: number, z: number): string | undefined;
  fill(from: CanvasPoint, to: CanvasPoint, block: string): void;
  shape(shape: NonNullable<BuildInput['shapes']>[number]): void;
  commit(options?: Pick<BuildInput, 'dimension' | 'dryRun' | 'force' | 'waitSeconds'>): ReturnType<typeof tools.build_structure>;
};`;

/**
 * Runs inside QuickJS. It gathers blocks at their places in the world, and hands them to `build` as one blueprint.
 * A blueprint draws its shapes over its layers, so whatever is drawn after a shape becomes a shape too.
 */
export const CANVAS = `(function (build) {
  const AXES = ['x', 'y', 'z'];
  let sections, blocks, shapes, min, max;
  const clear = () => ([sections, blocks, shapes, min, max] = [new Map(), new Map(), [], undefined, undefined]);
  clear();

  const pointOf = (given) => {
    const point = { x: Math.floor(given?.x), y: Math.floor(given?.y), z: Math.floor(given?.z) };
    if (!(Math.abs(point.x) + Math.abs(point.y) + Math.abs(point.z) < 1e8)) throw new RangeError('canvas: x, y and z must be numbers in the world');
    return point;
  };
  const extend = (point) => {
    const [low, high] = [{ ...(min ?? point) }, { ...(max ?? point) }];
    for (const axis of AXES) [low[axis], high[axis]] = [Math.min(low[axis], point[axis]), Math.max(high[axis], point[axis])];
    const sides = AXES.map((axis) => high[axis] - low[axis] + 1);
    if (Math.max(...sides) > 512 || sides[0] * sides[1] * sides[2] > 4e6)
      throw new RangeError('canvas: it would span ' + sides.join(' by ') + ' blocks, and the most is 512 a side and 4,000,000 in all. Commit it in parts.');
    [min, max] = [low, high];
  };
  const numberOf = (block) => {
    if (typeof block !== 'string') throw new TypeError('canvas: a block is a string such as "stone"');
    if (!blocks.has(block) && blocks.size >= 1000) throw new RangeError('canvas: it takes 1,000 different blocks. Commit it in parts.');
    return blocks.get(block) ?? blocks.set(block, blocks.size + 1).size;
  };
  const sectionOf = (x, y, z) => (x >> 4) + ' ' + (y >> 4) + ' ' + (z >> 4);
  const cellOf = (x, y, z) => ((y & 15) << 8) | ((z & 15) << 4) | (x & 15);
  /** Calls visit with each part of a row that lies in one section. */
  const alongRow = (from, to, y, z, visit) => {
    for (let x = from; x <= to; x = (x | 15) + 1) visit(sectionOf(x, y, z), cellOf(x, y, z), Math.min(to, x | 15) - x + 1);
  };
  const keyOf = (number) => (number === 0 ? ' ' : String.fromCharCode(number <= 44 ? 47 + number : 0x100 + number));

  function fill(from, to, block) {
    const [a, b] = [pointOf(from), pointOf(to)];
    if (shapes.length > 0) return shape({ from: a, to: b, block });
    const number = numberOf(block);
    for (const end of [a, b]) if (!min || AXES.some((axis) => end[axis] < min[axis] || end[axis] > max[axis])) extend(end);
    for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++)
      for (let z = Math.min(a.z, b.z); z <= Math.max(a.z, b.z); z++)
        alongRow(Math.min(a.x, b.x), Math.max(a.x, b.x), y, z, (key, start, length) =>
          (sections.get(key) ?? sections.set(key, new Uint16Array(4096)).get(key)).fill(number, start, start + length));
  }

  function shape(given) {
    if (shapes.length >= 5000) throw new RangeError('canvas: it takes 5,000 shapes, and each set or fill after a shape is one. Draw shapes last.');
    shapes.push({ ...given, from: pointOf(given.from), to: pointOf(given.to) });
  }

  function blueprint() {
    const origin = min ?? shapes[0].from;
    const keys = Array.from({ length: blocks.size + 1 }, (_, number) => keyOf(number));
    const layers = [];
    for (let y = origin.y; min && y <= max.y; y++) {
      const rows = [];
      for (let z = min.z; z <= max.z; z++) {
        let row = '';
        alongRow(min.x, max.x, y, z, (key, start, length) => {
          const section = sections.get(key);
          if (!section) row += ' '.repeat(length);
          else for (let cell = start; cell < start + length; cell++) row += keys[section[cell]];
        });
        rows.push(row.trimEnd());
      }
      const last = layers.at(-1);
      if (last && last.rows.every((row, index) => row === rows[index])) last.repeat++;
      else layers.push({ rows, repeat: 1 });
    }
    const counted = ({ x, y, z }) => ({ x: x - origin.x, y: y - origin.y, z: z - origin.z });
    return {
      origin,
      palette: Object.fromEntries([...blocks].map(([block, number]) => [keys[number], block])),
      layers,
      shapes: shapes.map((each) => ({ ...each, from: counted(each.from), to: counted(each.to) })),
    };
  }

  let isSettled = true;
  const drawing = (draw) => (...values) => void (draw(...values), (isSettled = false));
  const canvas = {
    set: drawing((x, y, z, block) => fill({ x, y, z }, { x, y, z }, block)),
    fill: drawing(fill),
    shape: drawing(shape),
    get(x, y, z) {
      const at = pointOf({ x, y, z });
      const isIn = ({ from, to }) => AXES.every((axis) => (at[axis] - from[axis]) * (at[axis] - to[axis]) <= 0);
      const filled = shapes.findLast((each) => !each.shape && isIn(each));
      return filled?.block ?? [...blocks.keys()][(sections.get(sectionOf(at.x, at.y, at.z))?.[cellOf(at.x, at.y, at.z)] ?? 0) - 1];
    },
    async commit(options = {}) {
      if (!min && shapes.length === 0) throw new Error('canvas: nothing has been drawn since the last commit');
      // After a dry run or a refusal it stays, for another commit, and is not built unasked.
      isSettled = true;
      const result = await build({ ...options, ...blueprint() });
      if (!options.dryRun && isSettled) clear();
      return result;
    },
  };
  return { canvas, isPending: () => !isSettled };
})`;
