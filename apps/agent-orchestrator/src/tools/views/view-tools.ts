import { drawView } from '@lodewright/contracts';
import { Bus, Tool } from '@lodewright/service';
import { type Caller, getDesign, renderView, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { noSuchPlan, SavedDesigns } from '../../door/designs/saved-designs.ts';
import { SchematicUploads } from '../../door/workspace/schematic-uploads.ts';

type View = ToolOutput<typeof renderView>;

@Injectable()
export class ViewTools {
  constructor(
    private readonly bus: Bus,
    private readonly designs: SavedDesigns,
    private readonly uploads: SchematicUploads,
  ) {}

  /** An edit is drawn from its design, since players may have changed its blocks. */
  @Tool(renderView)
  async render(input: ToolInput<typeof renderView>, caller: Caller): Promise<View> {
    const id = input.planId ?? input.editId;
    const saved = id === undefined ? undefined : await this.designs.find(id, caller);
    if (input.planId && !saved) throw noSuchPlan();
    const { file, replace } = (saved?.input ?? {}) as { file?: string; replace?: string };
    // A file may have changed since it was built, and only the world shows where a filter matched.
    const drawn = input.editId && (file ?? replace) !== undefined ? undefined : saved;
    const design = drawn && { tool: drawn.tool, input: drawn.input, schematic: await this.uploads.send(file, caller) };
    const view = (await this.bus.request(drawView, caller.serverId, { input, design })) as View;
    return { ...view, isOutsideText: !drawn?.isOwn || drawn.tainted || file !== undefined };
  }

  @Tool(getDesign)
  async get({ planId }: ToolInput<typeof getDesign>, caller: Caller): Promise<ToolOutput<typeof getDesign>> {
    const design = await this.designs.find(planId, caller);
    if (!design?.isOwn) throw noSuchPlan();
    return { tool: design.tool, input: design.input, isOutsideText: design.tainted };
  }
}
