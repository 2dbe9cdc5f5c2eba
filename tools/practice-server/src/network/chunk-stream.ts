import { shortId } from '../game/version.ts';
import { populate } from '../mobs/spawning.ts';
import { child, compound, type Compound, numberOf, stringOf } from '../nbt/tag.ts';
import { toWire } from '../nbt/wire-nbt.ts';
import type { Player, PlayerHost } from '../players/player.ts';
import { clientView } from '../world/block-entities.ts';
import { AIR } from '../world/chunk.ts';
import type { Dimension } from '../world/dimension.ts';
import { chunkDistance, chunkKey, chunkOf, chunkOfKey, type Position } from '../world/position.ts';
import { encodeSections } from './chunk-encoding.ts';
import { registryId } from './registries.ts';

/** Few enough that a join does not hold up RCON. */
const CHUNKS_PER_TICK = 9;
const FULL_LIGHT = new Array<number>(2048).fill(255);

/** Sends the nearest chunks that the player lacks, and takes back those left behind. */
export function streamChunks(player: Player): void {
  const { view, connection } = player;
  const centre = chunkOf(player.position);
  const radius = player.game.properties.viewDistance;
  if (view.centre !== chunkKey(...centre)) {
    view.centre = chunkKey(...centre);
    connection.send('update_view_position', { chunkX: centre[0], chunkZ: centre[1] });
    for (const key of view.chunks) {
      const [chunkX, chunkZ] = chunkOfKey(key);
      if (chunkDistance(centre, [chunkX, chunkZ]) <= radius) continue;
      view.chunks.delete(key);
      connection.send('unload_chunk', { chunkX, chunkZ });
    }
    view.wanted = [];
    for (let x = centre[0] - radius; x <= centre[0] + radius; x++) {
      for (let z = centre[1] - radius; z <= centre[1] + radius; z++)
        if (!view.chunks.has(chunkKey(x, z))) view.wanted.push([x, z]);
    }
    view.wanted.sort((a, b) => chunkDistance(centre, a) - chunkDistance(centre, b));
  }
  for (const [x, z] of view.wanted.splice(0, CHUNKS_PER_TICK)) {
    view.chunks.add(chunkKey(x, z));
    connection.send('map_chunk', chunkPacket(player, x, z));
    populate(player, x, z);
  }
}

function chunkPacket({ dimension, game: { version } }: Player, x: number, z: number): object {
  const chunk = dimension.chunk(x, z);
  // There is no lighting. The two highest sections with blocks, and the one above, get daylight; clients extend it upwards.
  const top = Math.max(
    1,
    chunk.sections.findLastIndex((section) => section !== AIR),
  );
  const blockEntities = [...chunk.blockEntities.values()].flatMap((data) => {
    const shown = shownBlockEntity(data);
    const at = (axis: string): number => numberOf(child(data, axis)) ?? 0;
    return shown ? [{ x: at('x') & 15, y: at('y'), z: at('z') & 15, ...shown }] : [];
  });
  const biomes = dimension.terrain.biomes.map((name) => registryId(version, 'worldgen/biome', name) ?? 0);
  return {
    x,
    z,
    heightmaps: version.atLeast('1.21.5') ? [] : toWire(compound()),
    chunkData: encodeSections(chunk, biomes, version),
    blockEntities,
    skyLightMask: [[0, 0b111 << top]],
    blockLightMask: [],
    emptySkyLightMask: [],
    emptyBlockLightMask: [],
    skyLight: [FULL_LIGHT, FULL_LIGHT, FULL_LIGHT],
    blockLight: [],
  };
}

function shownBlockEntity(data: Compound | undefined): { type: number; nbtData: object } | undefined {
  const shown = data && clientView(shortId(stringOf(child(data, 'id')) ?? ''), data);
  return shown && { type: shown.type, nbtData: toWire(shown.data) };
}

/** A client shows its own guess at a dig or a placement until it is acknowledged. `blocks` are sent as they really are. */
export function acknowledgeAction(
  { connection, dimension, game, view }: Player,
  sequenceId: number,
  blocks: Position[],
): void {
  for (const location of blocks) {
    if (view.chunks.has(chunkKey(...chunkOf(location))) && dimension.contains(location))
      connection.send('block_change', { location, type: dimension.state(location) });
  }
  sendBlockChanges(game);
  connection.send('acknowledge_player_digging', { sequenceId });
}

/** Tells clients of the blocks that changed, in one packet for each section. */
export function sendBlockChanges(game: PlayerHost): void {
  for (const dimension of game.dimensions.values()) {
    const sections = new Map<string, [Position, ...Position[]]>();
    const changes = dimension.changes.splice(0);
    if (!game.players.some((player) => player.dimension === dimension)) continue;
    for (const position of changes) {
      const key = `${position.x >> 4},${position.y >> 4},${position.z >> 4}`;
      if (!sections.get(key)?.push(position)) sections.set(key, [position]);
    }
    for (const positions of sections.values()) {
      const key = chunkKey(...chunkOf(positions[0]));
      const watchers = game.players.filter((player) => player.dimension === dimension && player.view.chunks.has(key));
      if (watchers.length === 0) continue;
      for (const [name, fields] of changePackets(dimension, positions))
        for (const { connection } of watchers) connection.send(name, fields);
    }
  }
}

function* changePackets(dimension: Dimension, positions: [Position, ...Position[]]): Generator<[string, object]> {
  const [first] = positions;
  if (positions.length === 1) {
    yield ['block_change', { location: first, type: dimension.state(first) }];
  } else {
    const records = positions.map(
      (at) => (dimension.state(at) << 12) | ((at.x & 15) << 8) | ((at.z & 15) << 4) | (at.y & 15),
    );
    yield ['multi_block_change', { chunkCoordinates: { x: first.x >> 4, y: first.y >> 4, z: first.z >> 4 }, records }];
  }
  for (const location of positions) {
    const shown = shownBlockEntity(dimension.blockEntity(location));
    if (shown) yield ['tile_entity_data', { location, action: shown.type, nbtData: shown.nbtData }];
  }
}
