import type { BlockState } from './block-state.ts';
import type { Point } from './box.ts';

/** Degrees clockwise, seen from above. */
export type Rotation = 0 | 90 | 180 | 270;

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
    const words = value.split('_').map(turn);
    const reversed = [...words].reverse().join('_');
    return name === 'shape' && RAIL_SHAPES.includes(reversed) ? reversed : words.join('_');
  };
  const entries = Object.entries(state.properties).map(
    ([name, value]) => [turn(name), turnValue(name, value)] as const,
  );
  return { ...state, properties: Object.fromEntries(entries) };
}
