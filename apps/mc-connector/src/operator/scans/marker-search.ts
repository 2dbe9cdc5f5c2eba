import { type Box, boxHolds, type Point, printPoint, sizeOf } from '@lodewright/minecraft';
import { randomUUID } from 'node:crypto';
import type { BlockCommands } from '../commands/block-commands.ts';

/** So 2,048 forks, in a command that RCON still takes. */
const MAX_HALVINGS = 11;
const TELEPORTED = /Teleported \S+ to (-?[\d.]+), (-?[\d.]+), (-?[\d.]+?\.\d{6})/g;

/** How a fork moves along each axis. The two markers differ by half a turn, and look straight up and straight down. */
const STRIDES: Record<keyof Point, (by: number) => string> = {
  x: (by) => `positioned ^${by} ^ ^`,
  y: (by) => `positioned ^ ^ ^${by}`,
  z: (by) => `rotated ~ 0 positioned ^ ^ ^${by}`,
};

/**
 * Lists where a block is in one command. Two markers that face apart fork an `execute` in two, again and again, until
 * there is a fork in every cell. A third is teleported to each match, and the game says where it went.
 * It needs a chunk whose entities are loaded, which a paused server does not give.
 */
export class MarkerSearch {
  private readonly tag = `lw${randomUUID().slice(0, 6)}`;
  private isSummoned = false;

  constructor(
    private readonly commands: BlockCommands,
    private readonly dimension: string,
    private readonly home: Point,
  ) {}

  /** Undefined if the box is too large for one command. */
  async positionsOf(block: string, box: Box): Promise<Point[] | undefined> {
    const { x, y, z } = this.home;
    const fork = `rotated as @e[tag=${this.tag},x=${x},y=${y},z=${z},distance=..2]`;
    const [size, middle, steps] = [sizeOf(box), { ...box.min }, [] as string[]];
    for (const axis of ['x', 'y', 'z'] as const) {
      const span = 2 ** Math.ceil(Math.log2(size[axis]));
      middle[axis] += span / 2;
      for (let by = span / 4; by >= 0.5; by /= 2) steps.push(`${fork} ${STRIDES[axis](by)}`);
    }
    const start = `positioned ${[middle.x, middle.y, middle.z].map((value) => value.toFixed(1)).join(' ')}`;
    const lead = [start, ...steps, `if block ~ ~ ~ ${block}`];
    const command = `tp @e[tag=${this.tag}p,limit=1] ~ ~ ~`;
    if (steps.length > MAX_HALVINGS || [...lead, command].join(' ').length > this.commands.maxBytesIn(this.dimension))
      return undefined;

    await this.summon();
    const reply = await this.commands.run(this.dimension, command, /^/, lead);
    return [...reply.matchAll(TELEPORTED)]
      .map(([, east, up, south]) => ({
        x: Math.floor(Number(east)),
        y: Math.floor(Number(up)),
        z: Math.floor(Number(south)),
      }))
      .filter((point) => boxHolds(box, point));
  }

  async end(): Promise<void> {
    if (this.isSummoned) await this.commands.run(this.dimension, `kill @e[type=marker,tag=${this.tag}all]`, /^/);
  }

  private async summon(): Promise<void> {
    if (this.isSummoned) return;
    this.isSummoned = true;
    for (const [tag, rotation] of [
      [this.tag, '0f,-90f'],
      [this.tag, '180f,90f'],
      [`${this.tag}p`, '0f,0f'],
    ]) {
      const data = `{Tags:["${tag}","${this.tag}all"],Rotation:[${rotation}]}`;
      await this.commands.run(this.dimension, `summon marker ${printPoint(this.home)} ${data}`, /^/);
    }
  }
}
