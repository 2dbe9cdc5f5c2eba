import { plainWording } from '@lodewright/contracts';
import { buildStructure, fillBlocks, runConsoleCommand, type ToolDefinition, undo, undoRun } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import type { Context } from '../contexts/contexts.ts';
import { SchematicUploads } from '../workspace/schematic-uploads.ts';
import { Approvals } from './approvals.ts';
import type { ApprovalRequest, Place } from './rules.ts';
import { spellOut } from './spell-out.ts';

const EDITING: ToolDefinition[] = [runConsoleCommand, fillBlocks, buildStructure];
const UNDOING: ToolDefinition[] = [undo, undoRun];

const isWithin = (inner: Place, { dimension, box: { min, max } }: Place): boolean =>
  inner.dimension === dimension &&
  (['x', 'y', 'z'] as const).every((axis) => inner.box.min[axis] >= min[axis] && inner.box.max[axis] <= max[axis]);

/** A model that is told to "pass force" will. So where that costs somebody else, a person decides. */
@Injectable()
export class ForceRule {
  constructor(
    private readonly builds: SchematicUploads,
    private readonly approvals: Approvals,
  ) {}

  async ofCall(context: Context, tool: ToolDefinition, input: unknown): Promise<ApprovalRequest | undefined> {
    const { force, dryRun, command } = input as { force?: boolean; dryRun?: boolean; command?: string };
    // A REST call is a person's or a program's own, and only operators' force counts at all.
    const isModel = context.kind !== 'rest' && ['admin', 'operator'].includes(context.principal.role);
    if (!isModel || force !== true || dryRun) return undefined;
    const request = { tool: tool.name, rule: 'force', what: spellOut(command ?? input) } as const;
    if (UNDOING.includes(tool))
      return { ...request, reason: 'It is forced, so it overwrites whatever has been built there since.' };
    if (!EDITING.includes(tool)) return undefined;

    const { harm, places } = await this.builds.assessForce(tool.name, input, context);
    if (harm === null) return undefined;
    const approved = await this.approvals.forcedPlaces(context.id);
    if (places.length > 0 && places.every((place) => approved.some((other) => isWithin(place, other))))
      return undefined;
    return { ...request, reason: `It is forced, and would ${plainWording(harm)}.`, places };
  }
}
