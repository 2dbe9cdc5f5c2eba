import type { ReactNode } from 'react';
import type { Texts } from '../parts/player-text.tsx';
import { useSession } from '../session.ts';
import { dimensionName, mapLink, type Spot } from './address.ts';

/** A place with its dimension, which opens the map there. */
export function PlaceLink({ place, texts }: { place: Spot & { y?: number }; texts: Texts }): ReactNode {
  const { x, y, z } = place;
  const dimension = texts[place.dimension] ?? place.dimension;
  const numbers = y === undefined ? `x ${x}, z ${z}` : [x, y, z].map(Math.floor).join(', ');
  return (
    <a href={mapLink(useSession().server, { x, z, dimension })} title="Show on the map">
      {numbers} in {dimensionName(dimension)}
    </a>
  );
}
