import { Failure } from '@lodewright/contracts';
import { boxBetween, SETTLED_RADIUS, sizeOf } from '@lodewright/minecraft';
import { Tool } from '@lodewright/service';
import { OVERWORLD, surveySite, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { surveySite as survey } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { Areas } from '../../game/world/areas.ts';
import { grow } from '../commands/pieces.ts';
import { BlockReader } from '../scans/block-reader.ts';

const MAX_SIDE = 128;
const ABOVE_AND_BELOW = 32;
const FOOTPRINT = 9;
const LEGEND = '. open land, T under trees, ~ water, ! lava, # settled or remembered, ? not seen. North is up.';

@Injectable()
export class SurveyTool {
  constructor(
    private readonly reader: BlockReader,
    private readonly areas: Areas,
  ) {}

  @Tool(surveySite)
  async survey(input: ToolInput<typeof surveySite>): Promise<ToolOutput<typeof surveySite>> {
    const { from, to, dimension = OVERWORLD } = input;
    const site = boxBetween(from, to);
    const { x, y, z } = sizeOf(site);
    if (Math.max(x, y, z) > MAX_SIDE)
      throw new Failure(
        'too_large',
        `The box is ${x} by ${y} by ${z}, and the most is 128 a side. Survey it in parts.`,
      );
    const { footprint = { x: Math.min(x, FOOTPRINT), z: Math.min(z, FOOTPRINT) } } = input;
    if (footprint.x > x || footprint.z > z)
      throw new Failure('invalid_input', `The footprint does not fit in a box of ${x} by ${z}. Survey a larger box.`);
    const box = grow(site, SETTLED_RADIUS, ABOVE_AND_BELOW);
    const { seen, source, ageSeconds } = await this.reader.require({ dimension, box });
    const claimed = (await this.areas.all()).filter((area) => area.dimension === dimension);
    return { ...survey(seen, site, footprint, claimed), legend: LEGEND, source, ageSeconds };
  }
}
