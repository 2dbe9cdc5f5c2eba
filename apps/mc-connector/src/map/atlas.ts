import {
  type Landmark,
  landmarkSchema,
  listChunks,
  listLandmarks,
  type MapChunk,
  markUnreachable,
  noteLandmarks,
  type OutputOf,
  type Place,
  recordChunks,
  type RequestContract,
} from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { Attachment } from '../attachment/attachment.ts';
import type { Sighting } from '../body/host.ts';
import { Bot } from '../bot/bot.ts';
import { WorldId } from '../world/world-id.ts';
import { rankFrontier, type Target } from './frontier.ts';

/** In chunks. The wider one is read only if the nearer has no frontier. */
const FRONTIER_RADII = [12, 64];
const LANDMARKS_A_REQUEST = 200;

/** This world's map and places, which the memory service keeps. */
@Injectable()
export class Atlas {
  constructor(
    private readonly attachment: Attachment,
    private readonly bus: Bus,
    private readonly world: WorldId,
    bot: Bot,
  ) {
    bot.answer({
      record: (sighting) => this.record(sighting),
      frontier: async ({ place, yaw }) => (await this.frontier(place, yaw))[0] ?? null,
      unreachable: async (chunk) => void (await this.ask(markUnreachable, chunk)),
    });
  }

  /** Asks memory about this world. */
  async ask<C extends RequestContract>(contract: C, input: Omit<z.input<C['input']>, 'worldId'>): Promise<OutputOf<C>> {
    return this.bus.request(contract, this.attachment.serverId, { ...input, ...(await this.world.get()) } as z.input<
      C['input']
    >);
  }

  async record({ dimension, chunks, landmarks }: Sighting): Promise<{ newChunks: number; newPlaces: number }> {
    const newChunks = chunks.length > 0 ? (await this.ask(recordChunks, { dimension, chunks })).added : 0;
    let newPlaces = 0;
    for (let from = 0; from < landmarks.length; from += LANDMARKS_A_REQUEST) {
      newPlaces += (
        await this.ask(noteLandmarks, { dimension, landmarks: landmarks.slice(from, from + LANDMARKS_A_REQUEST) })
      ).added;
    }
    return { newChunks, newPlaces };
  }

  /** `radius` is in chunks. */
  async around({ x, z, dimension }: Omit<Place, 'y'>, radius: number): Promise<MapChunk[]> {
    const corner = (by: number): { x: number; z: number } => ({
      x: (Math.floor(x) >> 4) + by,
      z: (Math.floor(z) >> 4) + by,
    });
    const all: MapChunk[] = [];
    let after: { x: number; z: number } | undefined;
    do {
      const { chunks, next } = await this.ask(listChunks, {
        dimension,
        from: corner(-radius),
        to: corner(radius),
        after,
      });
      all.push(...chunks);
      after = next ?? undefined;
    } while (after);
    return all;
  }

  async frontier(place: Place, yaw: number): Promise<Target[]> {
    for (const radius of FRONTIER_RADII) {
      const targets = rankFrontier(await this.around(place, radius), place, yaw, radius);
      if (targets.length > 0) return targets;
    }
    return [];
  }

  /** The nearest 200. */
  async landmarks(
    { dimension, ...near }: Place,
    radius: number,
    onlyStocked = false,
  ): Promise<(Landmark & { id: number })[]> {
    const { memories } = await this.ask(listLandmarks, { dimension, near, radius, onlyStocked });
    return memories.map(({ id, value }) => ({ id, ...landmarkSchema.parse(value) }));
  }
}
