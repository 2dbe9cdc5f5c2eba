import { type Map as LeafletMap, rectangle } from 'leaflet';
import { type Flat, inWorld } from './address.ts';
import { blockAt, boundsOf, type Rectangle } from './projection.ts';

export const BOX_STYLE = { color: '#f2480c', weight: 3, dashArray: '7 6', fillOpacity: 0.15, interactive: false };

const between = (a: Flat, b: Flat): Rectangle => ({
  from: { x: inWorld(Math.min(a.x, b.x)), z: inWorld(Math.min(a.z, b.z)) },
  to: { x: inWorld(Math.max(a.x, b.x)), z: inWorld(Math.max(a.z, b.z)) },
});

/** Lets a mouse or a finger drag a box, with Shift or while `isArmed`. Returns the way to stop. */
export function allowBoxes(map: LeafletMap, isArmed: boolean, onBox: (box: Rectangle) => void): () => void {
  const [element, stopped] = [map.getContainer(), new AbortController()];
  const outline = rectangle(boundsOf(between({ x: 0, z: 0 }, { x: 0, z: 0 })), BOX_STYLE);
  let start: Flat | undefined;
  const under = (event: PointerEvent): Flat => blockAt(map.mouseEventToLatLng(event));
  const end = (): void => {
    start = undefined;
    outline.remove();
  };
  const on = (type: `pointer${'down' | 'move' | 'up' | 'cancel'}`, listener: (event: PointerEvent) => void): void =>
    element.addEventListener(type, (event) => event.isPrimary && listener(event), { signal: stopped.signal });

  // Leaflet itself starts no drag with Shift.
  if (isArmed) map.dragging.disable();
  on('pointerdown', (event) => {
    if (event.button !== 0 || !(isArmed || event.shiftKey)) return;
    event.preventDefault();
    start = under(event);
    element.setPointerCapture(event.pointerId);
  });
  on('pointermove', (event) => start && outline.setBounds(boundsOf(between(start, under(event)))).addTo(map));
  on('pointerup', (event) => {
    const box = start && between(start, under(event));
    end();
    if (box) onBox(box);
  });
  on('pointercancel', end);
  return () => {
    stopped.abort();
    end();
    if (isArmed && element.isConnected) map.dragging.enable();
  };
}
