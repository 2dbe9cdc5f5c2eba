import type { BlockState } from './block-state.ts';
import type { Point } from './box.ts';

/** Degrees clockwise, seen from above. */
export type Rotation = 0 | 90 | 180 | 270;

/** The axis that a mirror reverses: `x` swaps east and west. */
export type Mirror = 'x' | 'z';

/** Mirrored first, and then turned. */
export interface Orientation {
  rotation?: Rotation;
  mirror?: Mirror;
}

const COMPASS = ['north', 'east', 'south', 'west'];
/** The game spells a rail's shape in one order only. */
const RAIL_SHAPES = ['north_south', 'east_west', 'south_east', 'south_west', 'north_west', 'north_east'];

/** About the block at 0, 0. Adding 0 turns -0 into 0. */
export function rotatePoint({ x, y, z }: Point, rotation: Rotation): Point {
  if (rotation === 90) return { x: -z + 0, y, z: x };
  if (rotation === 180) return { x: -x + 0, y, z: -z + 0 };
  return rotation === 270 ? { x: z, y, z: -x + 0 } : { x, y, z };
}

/** Turns the states that are given, so a block's defaults must be filled in first for them to turn too. */
export function rotateState(state: BlockState, rotation: Rotation): BlockState {
  if (rotation === 0) return state;
  const turns = rotation / 90;
  const turn = (word: string): string =>
    COMPASS.includes(word) ? (COMPASS[(COMPASS.indexOf(word) + turns) % 4] ?? word) : word;
  const turnValue = (name: string, value: string): string => {
    if (name === 'axis') return turns % 2 === 1 && value !== 'y' ? (value === 'x' ? 'z' : 'x') : value;
    if (name === 'rotation') return /^\d+$/.test(value) ? String((Number(value) + turns * 4) % 16) : value;
    return respell(name, value, turn);
  };
  return mapProperties(state, turn, turnValue);
}

/** As `rotateState`, it mirrors the states that are given. */
export function mirrorState(state: BlockState, mirror: Mirror | undefined): BlockState {
  if (!mirror) return state;
  const pairs = [mirror === 'x' ? ['east', 'west'] : ['north', 'south'], ['left', 'right']];
  const flip = (word: string): string =>
    pairs.find((pair) => pair.includes(word))?.find((other) => other !== word) ?? word;
  // A sign's rotation is 0 towards the south.
  return mapProperties(state, flip, (name, value) =>
    name === 'rotation' && /^\d+$/.test(value)
      ? String(((mirror === 'x' ? 16 : 24) - Number(value)) % 16)
      : respell(name, value, flip),
  );
}

export const orientState = (state: BlockState, { rotation = 0, mirror }: Orientation): BlockState =>
  rotateState(mirrorState(state, mirror), rotation);

/** About the block at 0, 0. */
export function orientPoint(point: Point, { rotation = 0, mirror }: Orientation): Point {
  return rotatePoint(mirror ? { ...point, [mirror]: -point[mirror] + 0 } : point, rotation);
}

function respell(name: string, value: string, change: (word: string) => string): string {
  const words = value.split('_').map(change);
  const reversed = [...words].reverse().join('_');
  return name === 'shape' && RAIL_SHAPES.includes(reversed) ? reversed : words.join('_');
}

function mapProperties(
  state: BlockState,
  nameOf: (name: string) => string,
  valueOf: (name: string, value: string) => string,
): BlockState {
  const entries = Object.entries(state.properties).map(
    ([name, value]) => [nameOf(name), valueOf(name, value)] as const,
  );
  return { ...state, properties: Object.fromEntries(entries) };
}
