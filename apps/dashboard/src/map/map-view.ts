import type { TileList } from '../gateway/answers.ts';
import { spoken } from '../parts/wording.ts';
import { blockAt, type Camera, fitted, type Offset, type Size } from './camera.ts';
import { Drawing, type Scene } from './drawing.ts';
import { listenForGestures } from './gestures.ts';
import { TILE_BLOCKS, Tiles } from './tiles.ts';

const CLOSE_UP = 2;

type Entries = TileList['tiles'];

interface Outlets {
  canvas: HTMLCanvasElement;
  readout: HTMLElement;
  /** The person has moved the map, so it follows the bot no longer. */
  onMoved(): void;
  onMiddle(middle: { x: number; z: number }): void;
}

/** The canvas and its camera. They are kept out of React, so that a drag costs one drawing a frame and no more. */
export class MapView {
  private camera: Camera = { x: 0, z: 0, scale: CLOSE_UP };
  private scene: Scene = { places: [], trail: [], players: [], bot: undefined };
  private entries: Entries = [];
  private pointer: Offset | undefined;
  private isPlaced = false;
  private isFitted = false;
  private frame = 0;
  private readonly tiles: Tiles;
  private readonly closed = new AbortController();
  private readonly resizing = new ResizeObserver(() => this.redraw());

  constructor(
    private readonly outlets: Outlets,
    tilePath: string,
  ) {
    this.tiles = new Tiles(tilePath, () => this.redraw());
    listenForGestures(outlets.canvas, this, this.closed.signal);
    this.resizing.observe(outlets.canvas);
  }

  close(): void {
    this.closed.abort();
    this.resizing.disconnect();
    cancelAnimationFrame(this.frame);
  }

  show(entries: Entries, scene: Scene, follows: boolean): void {
    Object.assign(this, { entries, scene });
    if (follows && scene.bot) this.place({ ...scene.bot, scale: this.isFitted ? CLOSE_UP : this.camera.scale });
    else if (!this.isPlaced) this.fit();
    this.redraw();
  }

  move(change: (camera: Camera) => Camera): void {
    const { x, z } = this.camera;
    this.place(change(this.camera));
    if (x !== this.camera.x || z !== this.camera.z) this.outlets.onMoved();
  }

  point(at: Offset | undefined): void {
    this.pointer = at;
    this.redraw();
  }

  /** Shows all that is mapped, as far as the widest view allows. */
  fit(): void {
    if (this.entries.length === 0) return;
    const [xs, zs] = [this.entries.map(({ x }) => x * TILE_BLOCKS), this.entries.map(({ z }) => z * TILE_BLOCKS)];
    const [west, north] = [Math.min(...xs), Math.min(...zs)];
    this.place(
      fitted({ west, north, east: Math.max(...xs) + TILE_BLOCKS, south: Math.max(...zs) + TILE_BLOCKS }, this.size),
    );
    this.isFitted = true;
  }

  private get size(): Size {
    return { width: this.outlets.canvas.clientWidth, height: this.outlets.canvas.clientHeight };
  }

  private place({ x, z, scale }: Camera): void {
    this.camera = { x, z, scale };
    this.isPlaced = true;
    this.isFitted = false;
    this.outlets.onMiddle(this.camera);
    this.redraw();
  }

  private redraw(): void {
    if (!this.closed.signal.aborted) this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    this.frame = 0;
    const { camera, size } = this;
    const { canvas, readout } = this.outlets;
    const pen = canvas.getContext('2d', { alpha: false });
    if (!pen) return;
    const ratio = Math.min(2, devicePixelRatio);
    const [width, height] = [Math.round(size.width * ratio), Math.round(size.height * ratio)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(ratio, 0, 0, ratio, 0, 0);

    const reaches = (tile: number, middle: number, pixels: number): boolean =>
      Math.abs((tile + 0.5) * TILE_BLOCKS - middle) < pixels / 2 / camera.scale + TILE_BLOCKS / 2 + 16;
    const inView = this.entries.filter(
      ({ x, z }) => reaches(x, camera.x, size.width) && reaches(z, camera.z, size.height),
    );
    new Drawing(pen, camera, size).draw(this.tiles.show(inView), this.scene);
    canvas.ariaBusy = String(this.tiles.isLoading);
    const words = this.tiles.fault ?? this.describe();
    if (readout.textContent !== words) readout.textContent = words;
  }

  private describe(): string {
    const block = blockAt(this.camera, this.pointer ?? { x: 0, y: 0 });
    const chunk = this.tiles.chunkAt(block);
    const ground = chunk ? `${spoken(chunk.biome)}, ${spoken(chunk.surface)} at y ${chunk.height}` : 'unexplored';
    return `x ${Math.floor(block.x)}, z ${Math.floor(block.z)} · ${ground}`;
  }
}
