import type { BuildView } from '@lodewright/tools';
import { inspectDesign, siteBoxOf } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import type { Design } from '../designs/design.ts';
import { BlockReader, fitsInView } from '../scans/block-reader.ts';

/** What a builder would notice in a dry run. */
@Injectable()
export class DesignCheck {
  constructor(private readonly reader: BlockReader) {}

  /** `notes` gets what could not be checked. */
  async flawsOf({ structure, filter, dimension }: Design, notes: string[]): Promise<BuildView['warnings']> {
    // Where a filter will match is not known.
    if (filter !== undefined) return undefined;
    const box = siteBoxOf(structure.box);
    if (!fitsInView(box)) return void notes.push('It is too large to check its rooms, roof and footing.');
    const { seen } = await this.reader.look({ dimension, box });
    if (seen.cells.includes(0))
      notes.push(
        'Not all of its site could be seen. The warnings take the rest for level ground under its lowest layer.',
      );
    return inspectDesign(structure, seen);
  }
}
