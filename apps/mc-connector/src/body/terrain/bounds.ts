import { Failure } from '@lodewright/contracts';
import type { Body } from '../body.ts';
import { isWithin, type Point, textOf } from '../point.ts';

const USUAL_SPAWN_PROTECTION = 16;
const REFUSED_RADIUS = 8;
const REFUSED_MS = 10 * 60_000;
const MAX_KEPT = 2_000;

interface Box {
  dimension: string;
  min: Point;
  max: Point;
}

export type Scaffold = [key: string, block: Point & { name: string }][];

/** Where the bot may change blocks. */
export class Bounds {
  private refused: (Box & { until: number })[] = [];
  private placed = new Map<string, Point & { name: string }>();
  /** What a job is building. No route and no gathering changes it. */
  site?: Omit<Box, 'dimension'>;

  constructor(private readonly body: Body) {}

  /** A test for many blocks near one place. It is quicker than asking for each. */
  testNear(middle: Point, radius: number): (at: Point) => boolean {
    this.refused = this.refused.filter(({ until }) => until > Date.now());
    const boxes = [...this.body.rules.areas, ...this.refused].filter(
      ({ dimension, min, max }) =>
        dimension === this.body.dimension &&
        Math.max(min.x - middle.x, middle.x - max.x, min.z - middle.z, middle.z - max.z) <= radius,
    );
    if (this.site) boxes.push({ ...this.site, dimension: this.body.dimension });
    return (at) => !boxes.some((box) => isWithin(at, box));
  }

  isRemembered(at: Point): boolean {
    return this.body.rules.areas.some((area) => area.dimension === this.body.dimension && isWithin(at, area));
  }

  /** The server would not let a block be changed. The bot keeps clear of the place for a while, and says why. */
  refusedAt(at: Point, verb: 'break' | 'place'): Failure {
    const { bot, rules, dimension } = this.body;
    const spawn = bot.spawnPoint;
    const radius = rules.spawnProtection ?? USUAL_SPAWN_PROTECTION;
    const atSpawn =
      dimension === 'minecraft:overworld' &&
      radius > 0 &&
      Math.max(Math.abs(at.x - spawn.x), Math.abs(at.z - spawn.z)) <= radius;
    const [{ x, z }, reach] = atSpawn ? [spawn, radius] : [at, REFUSED_RADIUS];
    const box = { min: { x: x - reach, y: -Infinity, z: z - reach }, max: { x: x + reach, y: Infinity, z: z + reach } };
    // A placement also fails when somebody steps into the spot, which says nothing of the land around it.
    if (verb === 'break' || atSpawn) this.refused.push({ dimension, ...box, until: Date.now() + REFUSED_MS });

    const cause = atSpawn
      ? `It is within ${radius} blocks of the spawn, which the server protects. Work farther out, or lower spawn-protection in server.properties.`
      : 'A plugin may protect that land. Try another place.';
    const message = `The server did not let the bot ${verb} the block at ${textOf(at)}. ${cause}`;
    if (verb === 'break') this.body.notice('dig_refused', message, at);
    return new Failure(atSpawn ? 'spawn_protection' : 'refused_by_server', message);
  }

  /** What the bot put down to climb or cross on, it may break again. */
  noteScaffold(at: Point): void {
    if (this.placed.size >= MAX_KEPT) this.placed.delete(this.placed.keys().next().value ?? '');
    this.placed.set(`${this.body.dimension} ${textOf(at)}`, { ...at, name: this.body.terrain.at(at).name });
  }

  get scaffold(): Scaffold {
    return [...this.placed];
  }

  set scaffold(blocks: Scaffold) {
    this.placed = new Map(blocks);
  }

  scaffoldIn(box: Omit<Box, 'dimension'>): Point[] {
    const { terrain } = this.body;
    return [...this.placed.values()].filter(
      (at) => isWithin(at, box) && this.isScaffold(at) && terrain.at(at).name === at.name,
    );
  }

  isScaffold(at: Point): boolean {
    return this.placed.size > 0 && this.placed.has(`${this.body.dimension} ${textOf(at)}`);
  }
}
