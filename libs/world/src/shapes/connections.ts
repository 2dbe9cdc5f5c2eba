import { addPoints, type BlockState, type Point, Structure } from '@lodewright/minecraft';
import { isWholeBlock, nameOf, partsOf, SIDES } from './parts.ts';

type Neighbour = (side: number) => BlockState | undefined;

const SIDE_STEPS: readonly Point[] = [
  { x: 0, y: 0, z: -1 },
  { x: 1, y: 0, z: 0 },
  { x: 0, y: 0, z: 1 },
  { x: -1, y: 0, z: 0 },
];

const FENCES = /_fence(_gate)?$/;
const PANES_AND_WALLS = /_(pane|bars|wall)$/;
const NEVER_JOINED = /_leaves$|^(water|lava|pumpkin|melon)$/;

export const facingOf = ({ properties }: BlockState): number =>
  Math.max(0, (SIDES as readonly string[]).indexOf(properties.facing ?? ''));

const isStairs = (state: BlockState): boolean => state.id.endsWith('_stairs');

/** Stairs turn a corner toward others that stand across them, unless that would break a straight row. */
function cornerOf(state: BlockState, neighbour: Neighbour): string {
  const facing = facingOf(state);
  const facingAt = (side: number): number | undefined => {
    const other = neighbour(side % 4);
    const isAlike = other && isStairs(other) && (other.properties.half === 'top') === (state.properties.half === 'top');
    return isAlike ? facingOf(other) : undefined;
  };
  for (const [kind, side, rowAt] of [
    ['outer', facing, 2],
    ['inner', facing + 2, 0],
  ] as const) {
    const across = facingAt(side);
    if (across !== undefined && across % 2 !== facing % 2 && facingAt(across + rowAt) !== facing)
      return `${kind}_${across === (facing + 3) % 4 ? 'left' : 'right'}`;
  }
  return 'straight';
}

function joinsOf(state: BlockState, neighbour: Neighbour): Record<string, string> {
  const kin = FENCES.test(state.id) ? FENCES : PANES_AND_WALLS;
  const joins = (other: BlockState | undefined): boolean =>
    other !== undefined && (kin.test(other.id) || (!NEVER_JOINED.test(nameOf(other)) && isWholeBlock(partsOf(other))));
  return Object.fromEntries(SIDES.map((side, index) => [side, String(joins(neighbour(index)))]));
}

/** A design as the game shapes it: fences, panes and walls join, and stairs turn corners, where no state says. */
export function withConnections(structure: Structure): Structure {
  const rules = [undefined, ...structure.palette].map((state) => {
    if (state && isStairs(state) && !state.properties.shape)
      return (neighbour: Neighbour) => ({ shape: cornerOf(state, neighbour) });
    const isLoose = state && /_(fence|pane|bars|wall)$/.test(state.id) && !state.properties.north;
    return isLoose ? (neighbour: Neighbour) => joinsOf(state, neighbour) : undefined;
  });
  if (!rules.some(Boolean)) return structure;
  const result = new Structure(structure.box);
  const numbers = [0, ...structure.palette.map((state) => result.numberOf(state))];
  structure.cells.forEach((cell, index) => {
    const [rule, state] = [rules[cell], structure.palette[cell - 1]];
    if (!rule || !state) return void (result.cells[index] = numbers[cell] ?? 0);
    const at = structure.pointOf(index);
    const shaped = rule((side) => structure.at(addPoints(at, SIDE_STEPS[side] ?? at)));
    result.cells[index] = result.numberOf({ id: state.id, properties: { ...shaped, ...state.properties } });
  });
  return result;
}
