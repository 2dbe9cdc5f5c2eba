import {
  itemsOf,
  type Link,
  numberOf,
  type Stance,
  stanceAfter,
  stringOf,
  type Tag,
  tagAt,
} from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { uuidsInReplies } from '../../game/entities/data-reply.ts';
import { EntityData } from '../../game/entities/entity-data.ts';
import { Inspector } from '../../game/queries/inspector.ts';
import { Rcon } from '../../server/rcon/rcon.ts';
import { CommandGate } from '../gate/command-gate.ts';

export const MAX_PLACES = 64;

/** One of the places where a command runs. `steps` lead an `execute` there, with no selector left to choose again. */
export interface Place extends Stance {
  steps: string[];
}

const ENTITY_STEP = /^(at|as|positioned as|rotated as) (.+)$/;

/** The game reads no exponents, and rounding up could cross into the next block. */
const decimal = (value: number): string =>
  Math.abs(value) < 1e-6 ? (value < 0 ? '-0.000001' : '0.0') : Number.isInteger(value) ? `${value}.0` : String(value);

const numbersAt = (data: Tag, key: string): number[] => itemsOf(tagAt(data, key)).map((tag) => numberOf(tag) ?? 0);

/** Works out where an `execute` runs its command, by asking the server about each entity that it names. */
@Injectable()
export class CommandOrigins {
  constructor(
    private readonly rcon: Rcon,
    private readonly gate: CommandGate,
    private readonly entities: EntityData,
    private readonly inspector: Inspector,
  ) {}

  /** Undefined if a step cannot be followed, or there are too many places. */
  async placesOf(links: readonly Link[]): Promise<Place[] | undefined> {
    let places: Place[] = [{ dimension: OVERWORLD, rotation: { yaw: 0, pitch: 0 }, steps: [] }];
    for (const step of links.flatMap((link) => link.steps)) {
      const next: Place[] = [];
      for (const place of places) {
        const after = await this.follow(step, place);
        if (!after || next.push(...after) > MAX_PLACES) return undefined;
      }
      places = next;
    }
    return places;
  }

  private async follow(step: string, place: Place): Promise<Place[] | undefined> {
    const origin = stanceAfter(step, place);
    if (origin) return [{ ...origin, steps: [...place.steps, step] }];
    const [, kind, selector] = ENTITY_STEP.exec(step) ?? [];
    if (!kind || !selector) return undefined;

    const lead = place.steps.filter((earlier) => !earlier.startsWith('store '));
    const reply = await this.rcon.read(
      ['execute', ...lead, 'as', selector, 'run', `${await this.gate.innerNamespace()}data get entity @s UUID`].join(
        ' ',
      ),
    );
    const uuids = uuidsInReplies(reply);
    if (uuids.length > MAX_PLACES || (uuids.length === 0 && reply.trim() !== '')) return undefined;
    const places: Place[] = [];
    for (const uuid of uuids) {
      const moved =
        kind === 'as' ? { ...place, steps: [...place.steps, `as ${uuid}`] } : await this.moveTo(uuid, kind, place);
      if (moved) places.push(moved);
    }
    return places;
  }

  private async moveTo(uuid: string, kind: string, place: Place): Promise<Place | undefined> {
    const data = (await this.entities.read(uuid))?.data;
    if (!data) return undefined;
    const moved = { ...place, steps: [...place.steps] };
    if (kind === 'at') {
      // Only a player's data names its dimension. It goes into a command, so it must look like an id.
      const named = stringOf(tagAt(data, 'Dimension')) ?? (await this.inspector.entity({ uuid })).entity?.dimension;
      if (!named || !/^[\w.-]+:[\w./-]+$/.test(named)) return undefined;
      moved.dimension = named;
      moved.steps.push(`in ${named}`);
    }
    if (kind !== 'rotated as') {
      const [x = 0, y = 0, z = 0] = numbersAt(data, 'Pos');
      moved.position = { x, y, z };
      moved.steps.push(`positioned ${[x, y, z].map(decimal).join(' ')}`);
    }
    if (kind !== 'positioned as') {
      const [yaw = 0, pitch = 0] = numbersAt(data, 'Rotation');
      moved.rotation = { yaw, pitch };
      moved.steps.push(`rotated ${decimal(yaw)} ${decimal(pitch)}`);
    }
    return moved;
  }
}
