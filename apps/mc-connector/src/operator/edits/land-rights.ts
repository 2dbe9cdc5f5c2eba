import { type Area, BODY, Failure, outside, plainWording, type Principal } from '@lodewright/contracts';
import type { Region } from '@lodewright/minecraft';
import { Injectable } from '@nestjs/common';
import { isOperator } from '../../game/players/standing.ts';
import { Areas, isOthers } from '../../game/world/areas.ts';
import { regionsOverlap } from '../journal/edit.ts';

export interface Touched {
  areas: { name: string; own: boolean }[];
  notes: string[];
  /** Why the edit may not run. */
  refusal?: Failure;
}

/** As in the memory tools, a name reads plainly only if an operator wrote it, or this vote winner. */
function nameOf({ name, trust, owner }: Area, reader: Principal): string {
  return trust === 'operator' || (trust === 'vote-winner' && reader.role === 'vote-winner' && owner.id === reader.id)
    ? name
    : outside(plainWording(name));
}

@Injectable()
export class LandRights {
  constructor(private readonly areas: Areas) {}

  /** Each region's whole box counts, and not only the blocks that an edit sets in it. */
  async touchedBy(regions: Region[], principal: Principal, force: boolean): Promise<Touched> {
    let all: Area[];
    try {
      all = await this.areas.all();
    } catch (error) {
      if (!isOperator(principal) || !(error instanceof Failure)) throw error;
      return { areas: [], notes: ['Remembered areas were not checked, since the memory service did not answer.'] };
    }
    const areas = all
      .filter(({ dimension, min, max }) => regionsOverlap([{ dimension, box: { min, max } }], regions))
      .map((area) => ({ name: nameOf(area, principal), own: area.owner.id === BODY.id || !isOthers(area, principal) }));
    const others = areas.filter(({ own }) => !own).map(({ name }) => name);
    const touched = { areas: areas.slice(0, 100), notes: [] };
    if (others.length === 0 || (force && isOperator(principal))) return touched;
    const fix = isOperator(principal)
      ? 'Choose another place, or pass force if its owner agrees.'
      : 'Choose another place.';
    const message = `It reaches into somebody else's remembered area (${others.slice(0, 5).join(', ')}). ${fix}`;
    return { ...touched, refusal: new Failure(isOperator(principal) ? 'needs_force' : 'refused', message) };
  }
}
