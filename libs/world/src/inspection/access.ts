import { facingOf } from '../shapes/connections.ts';
import type { Site, Test } from './site.ts';

const SAFE_FALL = 3;
const LEAST_ROOM = 4;

/** Where a player's feet can be. Nobody jumps onto a fence. */
export function standingIn(site: Site): Test {
  const { up, isOpen, isClimbable } = site;
  const isTall = site.test(({ id }) => /_(fence|wall)$/.test(id));
  const isHatch = site.test(({ id }) => id.endsWith('_trapdoor'));
  const bears: Test = (index) => index >= 0 && (isOpen(index) ? isClimbable(index) || isHatch(index) : !isTall(index));
  return (index) => isOpen(index) && isOpen(index + up) && (isClimbable(index) || bears(index - up));
}

/** The cells that can be walked, jumped and climbed to from outside. */
function reachedIn(site: Site, canStand: Test): Uint8Array {
  const { up, sides, isOpen, isClimbable, blocks } = site;
  const reached = new Uint8Array(blocks.cells.length);
  const queue: number[] = [];
  const reach = (index: number): unknown =>
    !reached[index] && canStand(index) && (reached[index] = 1) && queue.push(index);
  for (let index = 0; index < reached.length; index++) if (site.isAtRim(index)) reach(index);
  // With no land around it, as in the sky, people arrive on its lowest floor in the open.
  const floors =
    queue.length > 0 ? [] : site.built.map((index) => index + up).filter((at) => canStand(at) && !site.isRoofed(at));
  floors.filter((index) => site.heightOf(index) === site.heightOf(floors[0] ?? 0)).forEach(reach);

  for (const index of queue) {
    if (isClimbable(index)) reach(index + up);
    reach(index - up);
    for (const next of sides.map((side) => index + side).filter((other) => !site.isAtRim(other))) {
      if (isOpen(index + 2 * up)) reach(next + up);
      let landing = next;
      while (isOpen(next + up) && isOpen(landing) && !canStand(landing) && landing > next - SAFE_FALL * up)
        landing -= up;
      reach(landing);
    }
  }
  return reached;
}

/** Under a roof, with the design's walls on at least three sides. */
export function isIndoors(site: Site, index: number): boolean {
  const meetsWall = (side: number): boolean => {
    let at = index + side;
    while (!site.isAtRim(at) && site.isOpen(at)) at += side;
    return site.isBuilt(at);
  };
  return site.isRoofed(index) && site.sides.filter(meetsWall).length >= 3;
}

/** The floors indoors, each as the cells above it. */
export function roomsOf(site: Site): number[][] {
  const canStand = standingIn(site);
  const floors = [...site.blocks.cells.keys()].filter(
    (index) => site.isRoofed(index) && canStand(index) && !site.isOpen(index - site.up) && isIndoors(site, index),
  );
  return site.groupsOf(floors).filter(({ length }) => length >= LEAST_ROOM);
}

export function closedRooms(site: Site, rooms: number[][]): number[][] {
  const reached = reachedIn(site, standingIn(site));
  // The top of a bookshelf is no room.
  const isLedge = (room: number[]): boolean =>
    room.filter((index) => site.sides.some((side) => reached[index + side - 2 * site.up] && site.isOpen(index + side)))
      .length === room.length;
  return rooms.filter((room) => !room.some((index) => reached[index]) && !isLedge(room));
}

export function blockedDoors(site: Site): number[] {
  const { up, sides, isOpen } = site;
  const isDoor = site.test(({ id, properties }) => id.endsWith('_door') && properties.half !== 'upper');
  return site.built.filter(isDoor).filter((door) => {
    const ahead = sides[facingOf(site.stateAt(door))] ?? 0;
    return [door + ahead, door - ahead].some((index) => !isOpen(index) || !isOpen(index + up));
  });
}

/** The top rungs of ladders that lead to no floor. */
export function blockedLadders(site: Site): number[] {
  const { up, sides, isClimbable } = site;
  const canStand = standingIn(site);
  const isLadder = site.test(({ id }) => id.endsWith(':ladder'));
  const leadsOff = (index: number): boolean =>
    canStand(index) && sides.some((side) => canStand(index + side) && !isClimbable(index + side));
  return site.built
    .filter((index) => isLadder(index) && !isLadder(index + up))
    .filter(
      (top) =>
        ![
          ...(site.isOpen(top + up) ? [top + 2 * up] : []),
          top + up,
          top,
          ...(isLadder(top - 2 * up) ? [top - up] : []),
        ].some(leadsOff),
    );
}
