import { Failure, type Principal } from '@lodewright/contracts';
import { log, storable, toFailure } from '@lodewright/service';
import { buildStructure, type ToolDefinition } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { Database } from '../../database/database.ts';
import type { Prisma } from '../../generated/client.ts';
import { type Context, Contexts } from '../contexts/contexts.ts';

type Fields = Record<string, unknown>;

/** These say how a call runs, and not what it builds. */
const NO_PART_OF_A_DESIGN = ['dryRun', 'force', 'waitSeconds', 'planId'];

export interface SavedDesign {
  tool: string;
  input: Fields;
  isOwn: boolean;
  /** It was made after a picture of the world, so it may repeat what that spelled. */
  tainted: boolean;
}

export const noSuchPlan = (): Failure =>
  new Failure(
    'not_found',
    'You have no plan or build of that id on this server, or no longer. Send the design itself.',
  );

/** The inputs of dry runs and builds, so that a design is sent once. They last as long as their contexts. */
@Injectable()
export class SavedDesigns {
  constructor(
    private readonly db: Database,
    private readonly contexts: Contexts,
  ) {}

  async find(
    id: string,
    { serverId, principal }: Pick<Context, 'serverId' | 'principal'>,
  ): Promise<SavedDesign | undefined> {
    const include = { context: { select: { principal: true } } };
    const row = await this.db.design.findFirst({ where: { id, context: { serverId } }, include });
    if (!row) return undefined;
    const author = row.context.principal as Principal;
    const isOwn = author.id === principal.id && author.role === principal.role;
    return { tool: row.tool, input: row.input as Fields, isOwn, tainted: row.tainted };
  }

  /** The call that a `planId` stands for, so that every rule judges the design itself. Any other call stays as it is. */
  async expand(context: Context, tool: string, given: unknown): Promise<{ tool: string; input: unknown }> {
    const { planId, ...changes } = (given ?? {}) as Fields;
    if (tool !== buildStructure.name || planId === undefined) return { tool, input: given };
    const id = z.uuid().safeParse(planId).data;
    const design = id && (await this.find(id, context));
    if (!design || !design.isOwn) throw noSuchPlan();
    if (design.tainted) await this.contexts.noteWorldShown(context.id);
    const isRecoloured = typeof changes.palette === 'object';
    const palette = isRecoloured && {
      palette: { ...(design.input.palette as Fields), ...(changes.palette as Fields) },
    };
    return { tool: design.tool, input: { ...design.input, ...changes, ...palette } };
  }

  /** Returns the output, with the `planId` of a dry run. */
  async keep(
    context: Context,
    tool: ToolDefinition,
    given: unknown,
    output: Fields,
    tainted: boolean,
  ): Promise<Fields> {
    const editId = typeof output.id === 'string' ? output.id : undefined;
    const id = editId ?? randomUUID();
    const fields = Object.entries(given as Fields).filter(([name]) => !NO_PART_OF_A_DESIGN.includes(name));
    const input = storable(Object.fromEntries(fields)) as Prisma.InputJsonObject;
    try {
      await this.db.design.createMany({
        data: { id, contextId: context.id, tool: tool.name, input, isPlan: !editId, tainted },
      });
    } catch (error) {
      if (!editId) throw error;
      log.warn({ edit: editId }, `It was built, but its design was not stored: ${toFailure(error).message}`);
    }
    return editId ? output : { ...output, planId: id };
  }
}
