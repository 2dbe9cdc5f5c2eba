import type { Area, Place } from '@lodewright/contracts';
import { boxHolds, volumeOf } from '@lodewright/minecraft';
import { blockOf } from '../geometry/point.ts';

/** Of areas that overlap, the smallest decides, so that a plot can lie inside a town. */
export function areaAt<Some extends Pick<Area, 'dimension' | 'min' | 'max'>>(
  areas: readonly Some[],
  place: Place,
): Some | undefined {
  return areas
    .filter((area) => area.dimension === place.dimension && boxHolds(area, blockOf(place)))
    .sort((a, b) => volumeOf(a) - volumeOf(b))[0];
}
