import { Failure } from '@lodewright/contracts';
import type { Region } from '@lodewright/minecraft';
import { inBackground } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { Rcon } from '../rcon/rcon.ts';
import { BlockCommands } from './block-commands.ts';
import { Stored } from './stored.ts';

const KEY = 'forced-chunks';
/** The game generates a new chunk before it answers, so many in one command would stall it. */
const ADDED_AT_ONCE = 4;
const LOAD_TIMEOUT_MS = 60_000;

interface Chunk {
  dimension: string;
  x: number;
  z: number;
}

const keyOf = ({ dimension, x, z }: Chunk): string => `${dimension} ${x} ${z}`;

function chunksOf({ dimension, box: { min, max } }: Region): Chunk[] {
  const chunks: Chunk[] = [];
  for (let z = min.z >> 4; z <= max.z >> 4; z++)
    for (let x = min.x >> 4; x <= max.x >> 4; x++) chunks.push({ dimension, x, z });
  return chunks;
}

/** Chunks that follow each other along x, as the arguments of `forceload`. */
function rowsOf(chunks: Chunk[], longest: number): { dimension: string; corners: string; chunks: Chunk[] }[] {
  const rows: [Chunk, ...Chunk[]][] = [];
  for (const chunk of chunks) {
    const row = rows.at(-1);
    if (row && row.length < longest && keyOf({ ...row[0], x: row[0].x + row.length }) === keyOf(chunk)) row.push(chunk);
    else rows.push([chunk]);
  }
  return rows.map((row) => {
    const { dimension, x, z } = row[0];
    return { dimension, corners: `${x * 16} ${z * 16} ${(x + row.length - 1) * 16} ${z * 16}`, chunks: row };
  });
}

/** Keeps chunks loaded for edits. Forced chunks outlive a crash, so ours are stored before they are forced. */
@Injectable()
export class ChunkHolds {
  private ours?: Map<string, Chunk>;
  private readonly wanted = new Map<object, Set<string>>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly commands: BlockCommands,
    private readonly stored: Stored,
    rcon: Rcon,
  ) {
    rcon.onConnect(() => inBackground('release forced chunks', this.release({})));
  }

  /** Resolves once all of the regions are loaded. They stay so until `holder` is released. */
  async hold(holder: object, regions: Region[], signal: AbortSignal): Promise<void> {
    const chunks = [...new Map(regions.flatMap(chunksOf).map((chunk) => [keyOf(chunk), chunk])).values()];
    this.wanted.set(holder, new Set([...(this.wanted.get(holder) ?? []), ...chunks.map(keyOf)]));
    const missing = await this.inTurn(async (ours) => {
      const forced = new Set<string>();
      for (const dimension of new Set(chunks.map((chunk) => chunk.dimension))) {
        const reply = await this.commands.run(dimension, 'forceload query', /force loaded chunk/);
        for (const [, x, z] of reply.matchAll(/\[(-?\d+), (-?\d+)\]/g)) forced.add(`${dimension} ${x} ${z}`);
      }
      const unforced = chunks.filter((chunk) => !forced.has(keyOf(chunk)));
      for (const chunk of unforced) ours.set(keyOf(chunk), chunk);
      if (unforced.length > 0) await this.stored.put(KEY, [...ours.values()]);
      return unforced;
    });
    for (const { dimension, corners } of rowsOf(missing, ADDED_AT_ONCE)) {
      signal.throwIfAborted();
      await this.commands.run(dimension, `forceload add ${corners}`, /^(?:Marked|No chunks were marked)/);
    }
    for (const { dimension, x, z } of chunks) {
      const deadline = Date.now() + LOAD_TIMEOUT_MS;
      while (!(await this.commands.test(dimension, `loaded ${x * 16} 0 ${z * 16}`))) {
        if (Date.now() > deadline)
          throw new Failure(
            'not_loaded',
            'The server did not load a chunk within a minute. A plugin may forbid it, or the server is overloaded.',
          );
        await sleep(25);
        signal.throwIfAborted();
      }
    }
  }

  /** Also lets go of what an earlier release, or an earlier process, could not. */
  release(holder: object): Promise<void> {
    this.wanted.delete(holder);
    return this.inTurn(async (ours) => {
      const idle = [...ours].filter(([key]) => ![...this.wanted.values()].some((keys) => keys.has(key)));
      for (const { dimension, corners, chunks } of rowsOf(
        idle.map(([, chunk]) => chunk),
        256,
      )) {
        await this.commands.run(
          dimension,
          `forceload remove ${corners}`,
          /^(?:Unmarked|No chunks were removed|That position|Unknown dimension)/,
        );
        for (const chunk of chunks) ours.delete(keyOf(chunk));
      }
      if (idle.length > 0) await this.stored.put(KEY, [...ours.values()]);
    });
  }

  private inTurn<Result>(work: (ours: Map<string, Chunk>) => Promise<Result>): Promise<Result> {
    const result = this.queue.then(async () => {
      this.ours ??= new Map((await this.stored.all<Chunk[]>(KEY)).flat().map((chunk) => [keyOf(chunk), chunk]));
      return work(this.ours);
    });
    this.queue = result.catch(() => undefined);
    return result;
  }
}
