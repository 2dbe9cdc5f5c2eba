import { tallyLag } from '@lodewright/contracts';
import { Bus, toFailure, Tool } from '@lodewright/service';
import { parseTime, serverHealth, type ToolInput, type ToolOutput } from '@lodewright/tools';
import type { IndexedChunk } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { NO_FOLDER, secondsSince, WorldFolders } from '../../game/data/world-folders.ts';
import { PlayerWatch, type Sighting } from '../../game/events/player-watch.ts';
import { Players } from '../../game/players/players.ts';
import { Registries } from '../../game/registries/registries.ts';
import { ServerConfig } from '../../server/config/server-config.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { SavedWorld } from '../world/saved-world.ts';
import { type BusyChunk, costOf, FAST, likelyCauses, type Load } from './causes.ts';
import { type ChunkPlace, keyOfChunk, LiveEntities, type SampledChunk } from './live-entities.ts';
import { parseTickTime, type TickTime } from './tick-time.ts';

type Report = ToolOutput<typeof serverHealth>;

const NEAR_BLOCKS = 128;
const MAX_NEAR = 5;
const MAX_HOURS = 48;
/** Each takes three commands. Beside the costliest, the top of each kind are looked at. */
const LISTED = { costliest: 6, ofEachKind: 2 };

interface Candidate extends ChunkPlace, Load {
  types?: Map<string, number>;
  savedAt?: number;
  isSampled?: boolean;
}

function candidatesOf(saved: Iterable<IndexedChunk>, sampled: SampledChunk[]): Candidate[] {
  const all = new Map<string, Candidate>();
  const at = ({ dimension, x, z }: ChunkPlace): Candidate => {
    const key = keyOfChunk({ dimension, x, z });
    const candidate = all.get(key) ?? { dimension, x, z, entities: 0, items: 0, hoppers: 0, spawners: 0 };
    all.set(key, candidate);
    return candidate;
  };
  for (const chunk of saved) {
    const count = (type: string): number => chunk.types.get(`minecraft:${type}`) ?? 0;
    const { kind, types, savedAt } = chunk;
    if (kind === 'entities') {
      const entities = [...types.values()].reduce((sum, each) => sum + each, -count('item'));
      Object.assign(at(chunk), { entities, items: count('item'), types }).savedAt ??= savedAt;
    } else if (count('hopper') + count('mob_spawner') > 0)
      Object.assign(at(chunk), { hoppers: count('hopper'), spawners: count('mob_spawner'), savedAt });
  }
  for (const { estimate, types, ...place } of sampled) {
    const candidate = at(place);
    candidate.entities = Math.max(candidate.entities, estimate - candidate.items);
    Object.assign(candidate, { isSampled: true, types: candidate.types ?? types });
  }
  return [...all.values()];
}

function playersNear({ dimension, x, z }: ChunkPlace, sightings: Sighting[]): string[] {
  const distanceOf = ({ place }: Sighting): number => Math.hypot(place.x - x * 16 - 8, place.z - z * 16 - 8);
  return sightings
    .filter((sighting) => sighting.place.dimension === dimension && distanceOf(sighting) <= NEAR_BLOCKS)
    .sort((a, b) => distanceOf(a) - distanceOf(b))
    .map(({ player }) => player.name);
}

/** Those that seem to be loaded go before those that cost nothing now. */
function busiestOf(candidates: Candidate[], sightings: Sighting[]): Candidate[] {
  const weighted = candidates.map((chunk) => ({
    chunk,
    weight: chunk.isSampled || playersNear(chunk, sightings).length > 0 ? 10 : 1,
  }));
  const top = (count: number, amountOf: (chunk: Candidate) => number): Candidate[] =>
    weighted
      .filter(({ chunk }) => amountOf(chunk) > 0)
      .sort((a, b) => amountOf(b.chunk) * b.weight - amountOf(a.chunk) * a.weight)
      .slice(0, count)
      .map(({ chunk }) => chunk);
  const kinds = ['entities', 'items', 'hoppers', 'spawners'] as const;
  const ofKinds = kinds.flatMap((kind) => top(LISTED.ofEachKind, (chunk) => chunk[kind]));
  return [...new Set([...top(LISTED.costliest, costOf), ...ofKinds])];
}

@Injectable()
export class Health {
  constructor(
    private readonly bus: Bus,
    private readonly config: ServerConfig,
    private readonly folders: WorldFolders,
    private readonly live: LiveEntities,
    private readonly players: Players,
    private readonly rcon: Rcon,
    private readonly registries: Registries,
    private readonly watch: PlayerWatch,
    private readonly world: SavedWorld,
  ) {}

  @Tool(serverHealth)
  async report({ since, waitSeconds }: ToolInput<typeof serverHealth>): Promise<Report> {
    // First, before our own questions have cost the server anything.
    const tick = (await this.tickTime()) ?? null;
    const notes = tick ? [] : ['This server does not tell its tick time. The game does from 1.20.3.'];
    const { players } = await this.players.list();
    const [sightings, layout] = [await this.watch.look(players), await this.folders.layout()];
    const sampled = await this.live.sample(layout?.regions.keys() ?? []);
    // With no flush, which would hold up a server that is already behind.
    if (layout) notes.push(...(await this.world.save({ flush: false })));
    else notes.push(`${NO_FOLDER}, so its complaints of lag, hoppers, spawners and unloaded chunks are missing.`);
    const contents = await this.world.contents(waitSeconds);
    notes.push(...(contents?.notes ?? []));

    const chunks: BusyChunk[] = [];
    for (const candidate of busiestOf(candidatesOf(contents?.chunks ?? [], sampled.chunks), sightings))
      chunks.push(await this.examine(candidate, sightings));
    const busy = chunks
      .filter((chunk) => costOf(chunk) > 0)
      .sort((a, b) => Number(b.loaded) - Number(a.loaded) || costOf(b) - costOf(a));

    const lag = await this.lagSince(parseTime(since), notes);
    const facts = { tick, playersOnline: players.length, entities: sampled.total, lag, chunks: busy };
    const fast = sightings.filter(({ speed }) => speed > FAST).map(({ player }) => player.name);
    return { ...facts, notes, causes: likelyCauses(facts, fast) };
  }

  private async tickTime(): Promise<TickTime | undefined> {
    const own = parseTickTime(await this.rcon.read('tick query'));
    return own ?? ((await this.rcon.hasNamespaces()) ? parseTickTime(await this.rcon.run('mspt')) : undefined);
  }

  private async examine(candidate: Candidate, sightings: Sighting[]): Promise<BusyChunk> {
    const { dimension, x, z, hoppers, spawners, types = [], savedAt } = candidate;
    const live = await this.live.countIn(candidate).catch(() => undefined);
    const { entities, items } = live ?? candidate;
    const [commonest] = [...types].filter(([type]) => type !== 'minecraft:item').sort(([, a], [, b]) => b - a);
    return {
      position: { x: x * 16 + 8, z: z * 16 + 8, dimension: await this.registries.vouchFor('dimension', dimension) },
      loaded: live !== undefined,
      ...{ entities: Math.round(entities), items, hoppers, spawners },
      commonest: commonest && entities > 0 ? await this.registries.vouchFor('entity_type', commonest[0]) : undefined,
      near: playersNear(candidate, sightings).slice(0, MAX_NEAR),
      ageSeconds: savedAt === undefined || (live && hoppers + spawners === 0) ? 0 : secondsSince(savedAt),
    };
  }

  private async lagSince(since: number, notes: string[]): Promise<Report['lag']> {
    try {
      const { hours } = await this.bus.request(tallyLag, this.config.serverId, {
        since: new Date(since).toISOString(),
      });
      return hours.slice(-MAX_HOURS);
    } catch (error) {
      notes.push(`The record of lag is missing. ${toFailure(error).message}`);
      return [];
    }
  }
}
