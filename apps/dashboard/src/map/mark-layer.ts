import {
  circleMarker,
  divIcon,
  featureGroup,
  type Layer,
  type Map as LeafletMap,
  type Marker,
  marker,
  rectangle,
} from 'leaflet';
import { visible } from '../parts/wording.ts';
import { LAYERS, type Mark } from './marks.ts';
import { boundsOf, toLatLng } from './projection.ts';

const MAX_LABELS = 40;
const MAX_LABEL_LENGTH = 28;
/** From here, minor marks have labels too. */
const CLOSE_ZOOM = 2;
/** In pixels. A box that is smaller on screen is drawn as a dot. */
const MIN_BOX = 8;
const LABEL = { letter: 7, height: 20 };
const EDGE = '#14171b';
const ORDER = Object.keys(LAYERS);

function labelOf({ title, isPlayerText }: Mark): string {
  const text = visible(title.length > MAX_LABEL_LENGTH ? `${title.slice(0, MAX_LABEL_LENGTH)}…` : title);
  return isPlayerText ? `“${text}”` : text;
}

function iconMarker(className: string, child: HTMLElement): Marker {
  const icon = divIcon({ className, html: child, iconSize: [0, 0] });
  return marker([0, 0], { icon, interactive: false, keyboard: false });
}

/** Keeps one Leaflet layer for each key, and makes it anew only when its look changes. */
class Keyed<Kind extends Layer> {
  private held = new Map<string, { look: string; layer: Kind }>();

  constructor(private readonly map: LeafletMap) {}

  show(wanted: { key: string; look: string; make: () => Kind; update?: (layer: Kind) => void }[]): void {
    const before = this.held;
    this.held = new Map();
    for (const { key, look, make, update } of wanted) {
      if (this.held.has(key)) continue;
      const known = before.get(key);
      const entry = known?.look === look && before.delete(key) ? known : { look, layer: make() };
      this.map.addLayer(entry.layer);
      update?.(entry.layer);
      this.held.set(key, entry);
    }
    for (const { layer } of before.values()) layer.remove();
  }
}

/** Shapes go on one canvas, and only as many labels as fit become elements. So a pan costs the same with any number. */
export class MarkLayer {
  private readonly shapes: Keyed<Layer>;
  private readonly icons: Keyed<Marker>;
  private marks: Mark[] = [];

  constructor(
    private readonly map: LeafletMap,
    private readonly onPick: (key: string) => void,
  ) {
    this.shapes = new Keyed(map);
    this.icons = new Keyed(map);
    map.on('moveend', () => this.show(this.marks));
  }

  show(marks: Mark[]): void {
    this.marks = marks;
    const scale = 2 ** this.map.getZoom();
    const isBox = ({ box }: Mark): boolean =>
      box !== undefined && (Math.max(box.to.x - box.from.x, box.to.z - box.from.z) + 1) * scale >= MIN_BOX;
    this.shapes.show(
      marks.map((mark) => ({
        key: mark.key,
        look: JSON.stringify(isBox(mark) ? mark.box : [mark.point.x, mark.point.z]),
        make: () => this.shapeOf(mark, isBox(mark)).on('click', () => this.onPick(mark.key)),
      })),
    );
    const anchored = marks.map((mark) => ({
      mark,
      at: mark.box && isBox(mark) ? { x: mark.point.x + 0.5, z: mark.box.from.z } : mark.point,
    }));
    const labels = this.thatFit(anchored).map(({ mark, at }) => ({
      key: mark.key,
      look: labelOf(mark),
      make: () => {
        const text = Object.assign(document.createElement('bdi'), { textContent: labelOf(mark) });
        text.style.color = mark.isPlayerText ? '#dcc4ff' : LAYERS[mark.layer].colour;
        return iconMarker('map-label', text);
      },
      update: (label: Marker) => void label.setLatLng(toLatLng(at)),
    }));
    const arrows = marks
      .filter(({ yaw }) => yaw !== undefined)
      .map(({ key, point, yaw }) => ({
        key: `arrow ${key}`,
        look: '',
        make: () => iconMarker('map-arrow', document.createElement('i')),
        update: (arrow: Marker) =>
          arrow.setLatLng(toLatLng(point)).getElement()?.style.setProperty('--yaw', `${yaw}deg`),
      }));
    this.icons.show([...labels, ...arrows]);
  }

  private shapeOf({ layer, box, point, isMinor }: Mark, isBox: boolean): Layer {
    const { colour } = LAYERS[layer];
    if (box && isBox) {
      const dashArray = layer === 'rules' ? '6 5' : undefined;
      // Only its edge takes a click, so that it hides nothing within. The dark line lets it show on snow.
      return featureGroup([
        rectangle(boundsOf(box), { color: EDGE, weight: 4, opacity: 0.7, fill: false }),
        rectangle(boundsOf(box), { color: colour, weight: 2, fill: false, dashArray }),
      ]);
    }
    const radius = layer === 'players' || layer === 'bots' ? 6 : isMinor ? 3.5 : 5;
    return circleMarker(toLatLng(point), { radius, color: EDGE, weight: 1.5, fillColor: colour, fillOpacity: 1 });
  }

  /** Those in view that cover no other. Bots and players come first. */
  private thatFit<Anchored extends { mark: Mark; at: { x: number; z: number } }>(all: Anchored[]): Anchored[] {
    const [view, isClose] = [this.map.getBounds(), this.map.getZoom() >= CLOSE_ZOOM];
    const rank = ({ mark }: Anchored): number => ORDER.indexOf(mark.layer) - (mark.isMinor ? ORDER.length : 0);
    const taken: { x: number; y: number; half: number }[] = [];
    return all
      .filter(({ mark, at }) => (isClose || !mark.isMinor) && view.contains(toLatLng(at)))
      .sort((a, b) => rank(b) - rank(a))
      .filter(({ mark, at }) => {
        if (taken.length >= MAX_LABELS) return false;
        const { x, y } = this.map.project(toLatLng(at));
        const half = (labelOf(mark).length * LABEL.letter) / 2 + 5;
        const covers = taken.some(
          (other) => Math.abs(other.y - y) < LABEL.height && Math.abs(other.x - x) < other.half + half,
        );
        return !covers && taken.push({ x, y, half });
      });
  }
}
