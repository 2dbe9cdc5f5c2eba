import { assessForce, plainWording } from '@lodewright/contracts';
import { Bus } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import { Approvals, type CheckedCall, type HoldReason, type Place } from './approvals.ts';

const isWithin = (inner: Place, { dimension, box: { min, max } }: Place): boolean =>
  inner.dimension === dimension &&
  (['x', 'y', 'z'] as const).every((axis) => inner.box.min[axis] >= min[axis] && inner.box.max[axis] <= max[axis]);

/** A model that is told to "pass force" will. So where that costs somebody else, a person decides. */
@Injectable()
export class ForceRule {
  constructor(
    private readonly bus: Bus,
    private readonly uploads: SchematicUploads,
    private readonly approvals: Approvals,
  ) {}

  async ofCall({ context, tool, input, policy }: CheckedCall): Promise<HoldReason | undefined> {
    const { serverId, principal } = context;
    // A REST call is a person's or a program's own, and only operators' force counts at all.
    const isModel = context.kind !== 'rest' && ['admin', 'operator'].includes(principal.role);
    if (!isModel || input.force !== true || input.dryRun) return undefined;
    if (policy === 'undo')
      return { rule: 'force', reason: 'It is forced, so it overwrites whatever has been built there since.' };
    if (policy !== 'edit') return undefined;

    const schematic = await this.uploads.send(input.file, context);
    const { harm, places } = await this.bus.request(assessForce, serverId, { tool, input, schematic, principal });
    if (harm === null) return undefined;
    const approved = await this.approvals.forcedPlaces(context.id);
    if (places.length > 0 && places.every((place) => approved.some((other) => isWithin(place, other))))
      return undefined;
    return { rule: 'force', reason: `It is forced, and would ${plainWording(harm)}.`, places };
  }
}
