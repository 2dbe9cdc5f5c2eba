import { boxHolds } from '@lodewright/minecraft';
import type { Client } from '../client/client.ts';
import { type Point, textOf } from '../geometry/point.ts';
import type { PlacedRecord } from '../ipc/connector-api.ts';

const MAX_KEPT = 6_000;

/** The blocks that the bot has put down. The oldest are forgotten, and then count as anybody's work. */
export class PlacedBlocks {
  private blocks = new Map<string, PlacedRecord[number][1]>();

  constructor(
    private readonly client: Client,
    private readonly onChange: (at: Point) => void,
  ) {}

  get record(): PlacedRecord {
    return [...this.blocks];
  }

  restore(record: PlacedRecord): void {
    this.blocks = new Map([...record, ...this.blocks]);
  }

  /** Call it before placing, so that a block is known even if the work is cut off. */
  note(at: Point, name: string, requester?: string): void {
    this.blocks.delete(this.keyOf(at));
    if (this.blocks.size >= MAX_KEPT) this.blocks.delete(this.oldest());
    this.blocks.set(this.keyOf(at), requester === undefined ? [name] : [name, requester]);
    this.onChange(at);
  }

  /** Whatever is put there next is somebody else's. */
  forget(at: Point): void {
    if (this.blocks.size > 0 && this.blocks.delete(this.keyOf(at))) this.onChange(at);
  }

  /** With no requester: whether the bot placed it for its own use, as scaffold, a shelter or a workstation. */
  isFor(at: Point, requester?: string): boolean {
    const block = this.blocks.size > 0 ? this.blocks.get(this.keyOf(at)) : undefined;
    return block !== undefined && block[1] === requester && block[0] === this.client.terrain.at(at).name;
  }

  ownIn(box: { min: Point; max: Point }): Point[] {
    return [...this.blocks.keys()].flatMap((key) => {
      const [x = 0, y = 0, z = 0] = key.split(' ').slice(1).map(Number);
      return key === this.keyOf({ x, y, z }) && boxHolds(box, { x, y, z }) && this.isFor({ x, y, z })
        ? [{ x, y, z }]
        : [];
    });
  }

  /** Scaffold is kept longer than a build's blocks, since it has yet to be taken down. */
  private oldest(): string {
    let looked = 0;
    for (const [key, [, requester]] of this.blocks)
      if (requester !== undefined) return key;
      else if (++looked > MAX_KEPT / 2) break;
    return this.blocks.keys().next().value ?? '';
  }

  private keyOf(at: Point): string {
    return `${this.client.dimension} ${textOf(at)}`;
  }
}
