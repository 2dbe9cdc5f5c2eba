import type { MapPlace, TrailPoint } from '../gateway/answers.ts';
import { spoken, visible } from '../parts/wording.ts';
import type { Camera, Size } from './camera.ts';
import { type Painted, TILE_BLOCKS } from './tiles.ts';

interface Flat {
  x: number;
  z: number;
}

export interface Scene {
  places: MapPlace[];
  trail: TrailPoint[];
  players: (Flat & { name: string })[];
  bot: (Flat & { yaw: number }) | undefined;
}

// The map is dark in both themes. The legend's colours in pages.css are the same.
const INK = { ground: '#14171b', grid: '#ffffff14', edge: '#14171b', label: '#f3efe6', playerText: '#dcc4ff' };
const MARKERS = { bot: '#ff9a57', trail: '#fff3dc', player: '#6fd7ff', place: '#ffd84d', area: '#7df0cd' };
/** Points further apart than this, in blocks, are a teleport or a respawn. */
const MAX_STRIDE = 48;
const MAX_LABELS = 60;
const LANDMARK_LABEL_SCALE = 3;

/** Draws one frame. Its cost grows with the tiles in view, and not with their chunks. */
export class Drawing {
  private readonly labels: { left: number; right: number; y: number }[] = [];

  constructor(
    private readonly pen: CanvasRenderingContext2D,
    private readonly camera: Camera,
    private readonly size: Size,
  ) {}

  draw(tiles: Painted[], { places, trail, players, bot }: Scene): void {
    const { pen, size } = this;
    pen.fillStyle = INK.ground;
    pen.fillRect(0, 0, size.width, size.height);
    pen.imageSmoothingEnabled = false;
    for (const { entry, frontier } of tiles) this.tile(frontier, entry, 16);
    this.hatch();
    for (const { entry, terrain } of tiles) this.tile(terrain, entry, 0);
    this.grid();
    for (const { area } of places) if (area) this.area(area);
    this.trail(trail, bot);
    for (const place of places)
      if (!place.area) this.marker(place, MARKERS.place, place.kind === 'landmark' ? 3 : 5, 4);
    for (const player of players) this.marker(player, MARKERS.player, 6, 12);
    if (bot) this.arrow(bot);

    pen.font = '600 12px "Bricolage Grotesque Variable", system-ui, sans-serif';
    pen.textAlign = 'center';
    for (const player of players) this.label(player, player.name, MARKERS.player);
    for (const place of places) {
      if (place.kind === 'landmark' && this.camera.scale < LANDMARK_LABEL_SCALE) continue;
      const at = place.area ? { x: place.x, z: Math.min(place.area.from.z, place.area.to.z) } : place;
      if (place.trust === 'operator') this.label(at, spoken(place.title), INK.label);
      else this.label(at, `“${place.title.slice(0, 28)}”`, INK.playerText);
    }
  }

  private at({ x, z }: Flat): [number, number] {
    const { camera, size } = this;
    return [(x - camera.x) * camera.scale + size.width / 2, (z - camera.z) * camera.scale + size.height / 2];
  }

  private isInView([x, y]: [number, number]): boolean {
    return x > -20 && y > -20 && x < this.size.width + 20 && y < this.size.height + 20;
  }

  private tile(image: HTMLCanvasElement, { x, z }: Flat, margin: number): void {
    // Whole pixels, or a seam shows between tiles.
    const corner = (by: number): number[] =>
      this.at({ x: x * TILE_BLOCKS + by, z: z * TILE_BLOCKS + by }).map(Math.round);
    const [[left = 0, top = 0], [right = 0, bottom = 0]] = [corner(-margin), corner(TILE_BLOCKS + margin)];
    this.pen.drawImage(image, left, top, right - left, bottom - top);
  }

  /** Stripes what is drawn so far, so that the frontier is not taken for dirt. */
  private hatch(): void {
    const { pen, size } = this;
    // Far out, a chunk is narrower than a stripe.
    if (this.camera.scale < 0.5) return;
    pen.fillStyle = INK.ground;
    for (let top = 0; top < size.height; top += 4) pen.fillRect(0, top, size.width, 2);
  }

  private grid(): void {
    const { pen, camera, size } = this;
    const step = (camera.scale >= 1 ? 16 : camera.scale >= 0.25 ? 128 : 512) * camera.scale;
    const [x, y] = this.at({ x: 0, z: 0 });
    pen.fillStyle = INK.grid;
    for (let left = x % step; left < size.width; left += step) pen.fillRect(Math.round(left), 0, 1, size.height);
    for (let top = y % step; top < size.height; top += step) pen.fillRect(0, Math.round(top), size.width, 1);
  }

  private area({ from, to }: NonNullable<MapPlace['area']>): void {
    const { pen, size } = this;
    // An area can be millions of pixels wide.
    const near = ([x, y]: [number, number]): [number, number] => [
      Math.max(-5, Math.min(size.width + 5, x)),
      Math.max(-5, Math.min(size.height + 5, y)),
    ];
    const [left, top] = near(this.at({ x: Math.min(from.x, to.x), z: Math.min(from.z, to.z) }));
    const [right, bottom] = near(this.at({ x: Math.max(from.x, to.x) + 1, z: Math.max(from.z, to.z) + 1 }));
    Object.assign(pen, { fillStyle: `${MARKERS.area}30`, strokeStyle: MARKERS.area, lineWidth: 1.5 });
    pen.fillRect(left, top, right - left, bottom - top);
    pen.strokeRect(left, top, right - left, bottom - top);
  }

  private trail(points: Flat[], bot: Flat | undefined): void {
    const { pen } = this;
    pen.beginPath();
    let last: Flat | undefined;
    for (const point of bot ? [...points, bot] : points) {
      const isWalked = last && Math.hypot(point.x - last.x, point.z - last.z) <= MAX_STRIDE;
      pen[isWalked ? 'lineTo' : 'moveTo'](...this.at(point));
      last = point;
    }
    Object.assign(pen, { strokeStyle: MARKERS.trail, lineWidth: 2, lineJoin: 'bevel' });
    pen.stroke();
  }

  private marker(place: Flat, colour: string, radius: number, corners: number): void {
    const turn = (2 * Math.PI) / corners;
    this.shape(
      place,
      colour,
      Array.from({ length: corners }, (_, corner) => [corner * turn, radius + 1]),
    );
  }

  private arrow(bot: Flat & { yaw: number }): void {
    // The game's yaw is 0 to the south, which is down.
    const ahead = ((bot.yaw + 90) * Math.PI) / 180;
    this.shape(bot, MARKERS.bot, [
      [ahead, 13],
      [ahead + 2.4, 11],
      [ahead + Math.PI, 3],
      [ahead - 2.4, 11],
    ]);
  }

  private shape(place: Flat, colour: string, corners: [angle: number, radius: number][]): void {
    const { pen } = this;
    const [x, y] = this.at(place);
    if (!this.isInView([x, y])) return;
    pen.beginPath();
    for (const [angle, radius] of corners) pen.lineTo(x + Math.cos(angle) * radius, y + Math.sin(angle) * radius);
    pen.closePath();
    Object.assign(pen, { fillStyle: colour, strokeStyle: INK.edge, lineWidth: 1.5 });
    pen.fill();
    pen.stroke();
  }

  /** One that would cover another is left out. */
  private label(place: Flat, words: string, colour: string): void {
    const { pen, labels } = this;
    const [x, y] = this.at(place);
    if (!this.isInView([x, y]) || labels.length >= MAX_LABELS) return;
    const text = visible(words.slice(0, 32));
    const half = pen.measureText(text).width / 2 + 5;
    const [left, right] = [x - half, x + half];
    if (labels.some((other) => Math.abs(other.y - y) < 19 && other.left < right && left < other.right)) return;
    labels.push({ left, right, y });
    pen.fillStyle = `${INK.ground}d9`;
    pen.fillRect(left, y - 28, 2 * half, 18);
    pen.fillStyle = colour;
    pen.fillText(text, x, y - 15);
  }
}
