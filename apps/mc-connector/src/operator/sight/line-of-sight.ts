import { plainWording } from '@lodewright/contracts';
import { boxBetween, holdsFluid, type Point, subtractPoints } from '@lodewright/minecraft';
import type { getPlayer, ToolOutput } from '@lodewright/tools';
import { type Crossing, crossingsOf, directionOf, entryInto, hitOn, isSeenThrough, type Ray } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { EntityTools } from '../../game/queries/entity-tools.ts';
import { Registries } from '../../game/registries/registries.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { BlockReader } from '../scans/block-reader.ts';
import { RconRay } from './rcon-ray.ts';

type Player = ToolOutput<typeof getPlayer>;

const EYE_HEIGHT = 1.62;
const REACH = 96;
const ENTITY_REACH = 24;
/** Blocks of the ray that are read at once. */
const STRETCH = 24;
const ENTITIES = 'type=!item,type=!experience_orb,type=!marker,sort=nearest,limit=40';
const POSITION = /\[(-?[\d.E-]+)d, (-?[\d.E-]+)d, (-?[\d.E-]+)d\]/g;

interface Hit extends Crossing {
  block: string | null;
}

/** What a player has in their crosshair. */
@Injectable()
export class LineOfSight {
  constructor(
    private readonly reader: BlockReader,
    private readonly commands: RconRay,
    private readonly entities: EntityTools,
    private readonly registries: Registries,
    private readonly rcon: Rcon,
  ) {}

  async of(player: Player): Promise<Pick<Player, 'lookingAt' | 'lookingAtEntity'>> {
    const dimension = plainWording(player.dimension);
    const start = { x: player.x, y: player.y + EYE_HEIGHT, z: player.z };
    const ray = { start, direction: directionOf(player.yaw, player.pitch) };
    const hit = await this.blockOn(dimension, ray);
    const block = hit?.block ? await this.registries.vouchFor('block', hit.block) : null;
    return {
      lookingAt: hit ? { ...hit.at, block, face: hit.face } : null,
      lookingAtEntity: await this.entityOn(dimension, ray, Math.min(hit?.distance ?? Infinity, ENTITY_REACH), player),
    };
  }

  /** Region files may be minutes old, so the game confirms what they show. */
  private async blockOn(dimension: string, ray: Ray): Promise<Hit | undefined> {
    const crossings = crossingsOf(ray, REACH);
    const eye = { x: Math.floor(ray.start.x), y: Math.floor(ray.start.y), z: Math.floor(ray.start.z) };
    const isDiving = await this.commands.isBlock(dimension, eye, 'water');
    for (let first = 0; first < crossings.length; first += STRETCH) {
      const stretch = crossings.slice(first, first + STRETCH);
      const box = boxBetween(stretch[0]?.at ?? eye, stretch.at(-1)?.at ?? eye);
      const { seen, source } = await this.reader.look({ dimension, box }, false);
      const states = stretch.map(({ at }) => seen.at(at));
      if (states.includes(undefined)) return this.byCommands(dimension, crossings.slice(first), isDiving);
      const clear: Point[] = [];
      let hit: Hit | undefined;
      for (const [index, { at }] of stretch.entries()) {
        const state = states[index];
        const isClear = !state || isSeenThrough(state) || (isDiving && holdsFluid(state) && state.id.endsWith('water'));
        const crossing = isClear ? undefined : hitOn(state, at, ray);
        if (isClear) clear.push(at);
        if ((hit = crossing && state && { ...crossing, block: state.id })) break;
      }
      const isConfirmed =
        source === 'bot' ||
        ((await this.commands.firstObstacle(dimension, clear, isDiving)) < 0 &&
          (!hit?.block || (await this.commands.isBlock(dimension, hit.at, hit.block))));
      if (!isConfirmed) return this.byCommands(dimension, crossings.slice(first), isDiving);
      if (hit) return hit;
    }
    return undefined;
  }

  /** Here every block counts as a whole cube. */
  private async byCommands(dimension: string, crossings: Crossing[], isDiving: boolean): Promise<Hit | undefined> {
    const points = crossings.map(({ at }) => at);
    const crossing = crossings[await this.commands.firstObstacle(dimension, points, isDiving)];
    const block = crossing && (await this.commands.identify(dimension, crossing.at));
    return crossing && block !== undefined ? { ...crossing, block } : undefined;
  }

  /** Every entity is taken to be a block wide and two high. A name can forge a position, but no entity stands there. */
  private async entityOn(
    dimension: string,
    ray: Ray,
    reach: number,
    player: Player,
  ): Promise<Player['lookingAtEntity']> {
    const middle = (['x', 'y', 'z'] as const).map((axis) =>
      (ray.start[axis] + (ray.direction[axis] * reach) / 2).toFixed(2),
    );
    const around = `@e[distance=..${(reach / 2 + 2).toFixed(2)},${ENTITIES}]`;
    const reply = await this.rcon.read(
      `execute in ${dimension} positioned ${middle.join(' ')} as ${around} run data get entity @s Pos`,
    );
    const [nearest] = [...reply.matchAll(POSITION)]
      .map(([, x, y, z]) => ({ x: Number(x), y: Number(y), z: Number(z) }))
      .map((at) => ({
        at,
        distance: entryInto([-8, 0, -8, 8, 31, 8], subtractPoints(ray.start, at), ray.direction)?.distance ?? -1,
      }))
      .filter(({ distance }) => distance > 0 && distance < reach)
      .sort((a, b) => a.distance - b.distance);
    if (!nearest) return undefined;
    const { entities } = await this.entities.query({ ...nearest.at, dimension, radius: 1, limit: 2 }, {});
    return entities.find(({ uuid }) => uuid !== player.uuid);
  }
}
