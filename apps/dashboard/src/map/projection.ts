import {
  CRS,
  type LatLng,
  latLng,
  type LatLngBounds,
  latLngBounds,
  type Map as LeafletMap,
  transformation,
} from 'leaflet';
import type { Flat } from './address.ts';

/** Leaflet's longitude is the game's x, and its latitude the game's z, which grows downwards. */
export const BLOCKS: CRS = Object.assign(Object.create(CRS.Simple) as CRS, {
  transformation: transformation(1, 0, 1, 0),
});

export interface Rectangle {
  from: Flat;
  to: Flat;
}

export const toLatLng = ({ x, z }: Flat): LatLng => latLng(z, x);
export const blockAt = ({ lat, lng }: LatLng): Flat => ({ x: Math.floor(lng), z: Math.floor(lat) });

/** Around whole blocks. `from` is the lower corner. */
export const boundsOf = ({ from, to }: Rectangle): LatLngBounds =>
  latLngBounds(toLatLng(from), toLatLng({ x: to.x + 1, z: to.z + 1 }));

/** Leaflet rounds a view to whole pixels, which must not move it to the block before. */
export function middleOf(map: LeafletMap): Flat {
  const [{ lat, lng }, slack] = [map.getCenter(), 0.5 / 2 ** Math.max(1, map.getZoom())];
  return blockAt(latLng(lat + slack, lng + slack));
}
