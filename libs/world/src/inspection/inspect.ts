import type { Point, Structure } from '@lodewright/minecraft';
import { blockedDoors, blockedLadders, closedRooms, roomsOf } from './access.ts';
import { fallingBlocks, looseBlocks, overhangOf } from './footing.ts';
import { darkFloors } from './light.ts';
import { roofHoles } from './roof.ts';
import { Site } from './site.ts';

const LISTED = 4;

const ADVICE = {
  closed_room: 'These rooms cannot be walked into. Add a door, or stairs or a ladder with a hole and headroom above.',
  blocked_door: 'These doors have a block before or behind them. Clear two blocks of height, or turn the door.',
  blocked_ladder: 'These ladders lead to no floor. Take each through the ceiling, with two free blocks above.',
  roof_hole: 'The roof has these holes.',
  falls: 'These blocks will fall. Put something under them.',
  pops_off: 'These blocks lack what they rest or hang on, and will pop off. A wall block faces away from its wall.',
  dark_floor: 'Monsters can spawn on these floors. Add torches or lanterns.',
  overhang: 'These blocks of the lowest layer hang over the ground. Add a foundation, or build lower.',
};

export interface Flaw {
  kind: keyof typeof ADVICE;
  count: number;
  /** The first few. */
  at: Point[];
  advice: string;
}

/** What a builder would notice in a design. `seen` is the world in its `siteBoxOf`, as far as that is known. */
export function inspectDesign(design: Structure, seen: Structure): Flaw[] {
  const site = new Site(design, seen);
  const rooms = roomsOf(site);
  const oneOfEach = (groups: number[][]): number[] => groups.flatMap((group) => group[group.length >> 1] ?? []);
  const overhang = overhangOf(site);
  const found: Record<Flaw['kind'], number[]> = {
    closed_room: oneOfEach(closedRooms(site, rooms)),
    blocked_door: blockedDoors(site),
    blocked_ladder: blockedLadders(site),
    roof_hole: oneOfEach(roofHoles(site, rooms)),
    falls: fallingBlocks(site),
    pops_off: looseBlocks(site),
    dark_floor: darkFloors(site, rooms),
    overhang: overhang.cells,
  };
  return (Object.entries(found) as [Flaw['kind'], number[]][])
    .filter(([, cells]) => cells.length > 0)
    .map(([kind, cells]) => ({
      kind,
      count: cells.length,
      at: cells.slice(0, LISTED).map((index) => site.blocks.pointOf(index)),
      advice: ADVICE[kind] + (kind === 'overhang' ? ` The widest gap is ${overhang.gap}, of the 8 looked at.` : ''),
    }));
}
