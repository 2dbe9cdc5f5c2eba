import { boxBetween, isNearArea, type Region } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { Rcon } from '../../server/rcon/rcon.ts';
import { KeyValueStore } from '../../server/store/key-value-store.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { type Chunk, chunksOf, keyOf, loadedTests, takeRectangle } from '../commands/chunks.ts';
import { Journal } from './journal.ts';

const KEY = 'forced-chunks';
/** The game generates new chunks before it answers, so many in one command would stall it. */
const ADDED_AT_ONCE = 8;
/** After a command that took longer, chunks are added one by one. */
const STALL_MS = 2_000;
const REMOVED_AT_ONCE = 256;
/** A script's next edit comes sooner. It is no longer, since the copies in a forced chunk live on: furnaces burn. */
const LINGER_MS = 1_000;

const byKey = (chunks: Chunk[]): Map<string, Chunk> => new Map(chunks.map((chunk) => [keyOf(chunk), chunk]));

/** Keeps chunks loaded for edits. Forced chunks outlive a crash, so ours are stored before they are forced. */
@Injectable()
export class ChunkHolds {
  private ours?: Map<string, Chunk>;
  private readonly wanted = new Map<object, Chunk[]>();
  private queue: Promise<unknown> = Promise.resolve();
  private addedAtOnce = ADDED_AT_ONCE;
  private lingering?: NodeJS.Timeout;

  constructor(
    private readonly commands: BlockCommands,
    private readonly stored: KeyValueStore,
    private readonly journal: Journal,
    rcon: Rcon,
  ) {
    rcon.onConnect(() => inBackground('release forced chunks', this.releaseIdle()));
    commands.onUnloaded = () =>
      this.inTurn(async (ours) => this.force(await this.unforced([...this.wanted.values()].flat()), ours));
  }

  /** Resolves once commands can reach all of the regions. They can until `holder` is released. */
  async hold(holder: object, regions: Region[], signal?: AbortSignal): Promise<void> {
    const held = byKey(this.wanted.get(holder) ?? []);
    const chunks = chunksOf(regions).filter((chunk) => !held.has(keyOf(chunk)));
    this.wanted.set(holder, [...held.values(), ...chunks]);
    await this.inTurn(async (ours) => {
      const open = chunks.filter((chunk) => !ours.has(keyOf(chunk)));
      const inWorld = open.filter((chunk) => !this.isReserved(chunk));
      // The answer to one chunk says whether somebody had forced it already. Of several, the game must be asked first.
      const free = inWorld.length <= 1 ? inWorld : await this.unforced(inWorld);
      await this.force([...free, ...open.filter((chunk) => this.isReserved(chunk))], ours, signal);
    });
  }

  /** False also for a chunk that has only its blocks, as one has that was forced while the server is paused. */
  isLoaded(region: Region): Promise<boolean> {
    return this.commands.passes(region.dimension, loadedTests([region]));
  }

  release(holder: object): void {
    this.wanted.delete(holder);
    this.lingering ??= setTimeout(() => inBackground('release forced chunks', this.releaseIdle()), LINGER_MS);
  }

  /** Also lets go of what an earlier release, or an earlier process, could not. */
  releaseIdle(): Promise<void> {
    clearTimeout(this.lingering);
    this.lingering = undefined;
    return this.inTurn(async (ours) => {
      const wanted = byKey([...this.wanted.values()].flat());
      const idle = byKey([...ours.values()].filter((chunk) => !wanted.has(keyOf(chunk))));
      if (idle.size === 0) return;
      for (let next; (next = takeRectangle(idle, REMOVED_AT_ONCE));) {
        await this.commands.run(
          next.dimension,
          `forceload remove ${next.corners}`,
          /^(?:Unmarked|No chunks were removed|That position|Unknown dimension)/,
        );
        for (const chunk of next.taken) ours.delete(keyOf(chunk));
      }
      await this.stored.put(KEY, [...ours.values()]);
    });
  }

  private isReserved({ x, z }: Chunk): boolean {
    const corner = { x: x * 16, y: 0, z: z * 16 };
    return isNearArea(boxBetween(corner, corner), this.journal.area, 16);
  }

  private async unforced(chunks: Chunk[]): Promise<Chunk[]> {
    const left = byKey(chunks);
    for (const dimension of new Set(chunks.map((chunk) => chunk.dimension))) {
      const reply = await this.commands.run(dimension, 'forceload query', /force loaded chunk/);
      for (const [, x, z] of reply.matchAll(/\[(-?\d+), (-?\d+)\]/g)) left.delete(`${dimension} ${x} ${z}`);
    }
    return [...left.values()];
  }

  private async force(chunks: Chunk[], ours: Map<string, Chunk>, signal?: AbortSignal): Promise<void> {
    if (chunks.length === 0) return;
    const left = byKey(chunks);
    await this.stored.put(KEY, [...ours.values(), ...left.values()]);
    try {
      for (let next; (next = takeRectangle(left, this.addedAtOnce));) {
        signal?.throwIfAborted();
        for (const chunk of next.taken) ours.set(keyOf(chunk), chunk);
        const start = performance.now();
        const reply = await this.commands.run(
          next.dimension,
          `forceload add ${next.corners}`,
          /^(?:Marked|No chunks were marked)/,
        );
        this.addedAtOnce = performance.now() - start > STALL_MS ? 1 : Math.min(2 * this.addedAtOnce, ADDED_AT_ONCE);
        if (reply.startsWith('No chunks'))
          for (const chunk of next.taken) if (!this.isReserved(chunk)) ours.delete(keyOf(chunk));
      }
    } finally {
      if (chunks.some((chunk) => !ours.has(keyOf(chunk)))) await this.stored.put(KEY, [...ours.values()]);
    }
  }

  private inTurn<Result>(work: (ours: Map<string, Chunk>) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      this.ours ??= byKey((await this.stored.all<Chunk[]>(KEY)).flat());
      return work(this.ours);
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}
