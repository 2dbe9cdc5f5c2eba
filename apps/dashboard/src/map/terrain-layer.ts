import type { MAX_TILE_LEVEL, TILE_PIXELS } from '@lodewright/contracts';
import { type Coords, type DoneCallback, GridLayer, type Map as LeafletMap } from 'leaflet';
import { send, withQuery } from '../gateway/rest.ts';

const SIDE: typeof TILE_PIXELS = 512;
const LEVELS: typeof MAX_TILE_LEVEL = 9;
export const MIN_ZOOM = -LEVELS;
/** A browser has six connections to a host, and the rest of the page needs some. */
const AT_ONCE = 3;
const RECHECK_MS = 5_000;

export interface TerrainState {
  isDrawing: boolean;
  notes: string[];
  fault?: string;
}

interface Tile {
  coords: Coords;
  canvas: HTMLCanvasElement;
  /** Tells Leaflet to show it. */
  done?: DoneCallback;
  version?: string | null;
  notes: string[];
  fault?: string;
  isWhole: boolean;
  isFetching: boolean;
  dueAt: number;
}

/** The land. A tile is fetched with the token, which an img element cannot send, and is checked again while in view. */
export class TerrainLayer extends GridLayer {
  private readonly held = new Map<HTMLElement, Tile>();
  private timer?: ReturnType<typeof setInterval>;
  private fetching = 0;
  private told = '';

  constructor(
    private readonly path: string,
    private readonly tell: (state: TerrainState) => void,
  ) {
    super({
      tileSize: SIDE,
      minZoom: MIN_ZOOM,
      maxNativeZoom: 0,
      keepBuffer: 1,
      updateWhenIdle: false,
      updateWhenZooming: false,
    });
    this.on('tileunload', ({ tile }) => this.held.delete(tile));
  }

  override onAdd(map: LeafletMap): this {
    this.timer = setInterval(() => this.work(), 1_000);
    return super.onAdd(map);
  }

  override onRemove(map: LeafletMap): this {
    clearInterval(this.timer);
    return super.onRemove(map);
  }

  protected override createTile(coords: Coords, done: DoneCallback): HTMLElement {
    const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
    this.held.set(canvas, { coords, canvas, done, notes: [], isWhole: false, isFetching: false, dueAt: 0 });
    queueMicrotask(() => this.work());
    return canvas;
  }

  private work(): void {
    if (!this._map) return;
    const zoom = Math.min(0, Math.round(this._map.getZoom()));
    const view = this._map.getBounds();
    const inView = [...this.held.values()].filter(({ coords: { x, y, z } }) => {
      const side = SIDE * 2 ** -z;
      return (
        z === zoom &&
        view.intersects([
          [y * side, x * side],
          [(y + 1) * side, (x + 1) * side],
        ])
      );
    });
    const due = inView.filter(({ isFetching, dueAt }) => !isFetching && dueAt <= Date.now() && !document.hidden);
    for (const tile of due.sort((a, b) => a.dueAt - b.dueAt).slice(0, AT_ONCE - this.fetching)) void this.fetch(tile);

    const state = {
      isDrawing: inView.some(({ isWhole, fault }) => !isWhole && !fault),
      notes: [...new Set(inView.flatMap(({ notes }) => notes))],
      fault: inView.find(({ fault }) => fault)?.fault,
    };
    if (this.told !== (this.told = JSON.stringify(state))) this.tell(state);
  }

  /** The browser asks with the version that it has, so an unchanged tile is not sent again. */
  private async fetch(tile: Tile): Promise<void> {
    const { coords, canvas } = tile;
    tile.isFetching = true;
    this.fetching++;
    try {
      const response = await send('GET', withQuery(this.path, { level: -coords.z, x: coords.x, z: coords.y }));
      const facts = JSON.parse(response.headers.get('lodewright-tile') ?? '{}') as {
        partial?: boolean;
        notes?: string[];
      };
      const [version, png] = [response.headers.get('etag'), await response.blob()];
      if (version === null || version !== tile.version)
        canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(await createImageBitmap(png));
      Object.assign(tile, { version, notes: facts.notes ?? [], isWhole: !facts.partial, fault: undefined });
      tile.dueAt = Date.now() + (facts.partial ? 0 : RECHECK_MS);
      if (this.held.has(canvas)) tile.done?.(undefined, canvas);
      tile.done = undefined;
    } catch (error) {
      Object.assign(tile, { fault: (error as Error).message, dueAt: Date.now() + RECHECK_MS });
    }
    tile.isFetching = false;
    this.fetching--;
    this.work();
  }
}
