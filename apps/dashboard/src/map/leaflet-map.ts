import { Canvas, type Map as LeafletMap, map as createMap } from 'leaflet';
import 'leaflet/dist/leaflet.css';
import '../styles/map.css';
import { BLOCKS } from './projection.ts';
import { MIN_ZOOM } from './terrain-layer.ts';

const MAX_ZOOM = 4;

/** Leaflet 1.9 can lose track of a frame that it has asked for, and would draw in it after the map is closed. */
class Shapes extends Canvas {
  _redraw(): void {
    if (this._map) (Canvas.prototype as Shapes)._redraw.call(this);
  }
}

export function openMap(parent: HTMLElement): LeafletMap {
  const element = parent.appendChild(document.createElement('div'));
  element.setAttribute('role', 'application');
  element.setAttribute('aria-label', 'Map. Arrow keys pan, and plus and minus zoom.');
  const map = createMap(element, {
    ...{ crs: BLOCKS, center: [0, 0], zoom: 0, minZoom: MIN_ZOOM, maxZoom: MAX_ZOOM, zoomSnap: 0.25 },
    // Leaflet's own controls are made from strings of markup, which the page's policy forbids.
    ...{ zoomControl: false, attributionControl: false },
    // Each of these leaves a timer behind, which throws once the map is closed.
    ...{ zoomAnimation: false, trackResize: false },
    ...{ boxZoom: false, fadeAnimation: false },
    renderer: new Shapes({ padding: 0.3, tolerance: 6 }),
  });
  // Close up, blocks have sharp edges. Further out that would make them flicker.
  map.on('zoomend', () => element.classList.toggle('is-close', map.getZoom() >= 1));
  return map;
}

export function closeMap(map: LeafletMap): void {
  map.remove().getContainer().remove();
}
