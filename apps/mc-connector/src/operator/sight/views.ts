import { drawView, Failure, type InputOf, parseInput } from '@lodewright/contracts';
import { boxAround, boxBetween, isAir, type Region, sizeOf, type Structure, volumeOf } from '@lodewright/minecraft';
import { Handles } from '@lodewright/service';
import { OVERWORLD, renderView, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { groundBoxOf, onPlainGround, plainHeightsOf } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { Registries } from '../../game/registries/registries.ts';
import { grow } from '../commands/pieces.ts';
import { Designs } from '../designs/designs.ts';
import { EditViews, regionOf } from '../edits/edit-views.ts';
import { Painter } from '../pictures/painter.ts';
import { BlockReader, fitsInView } from '../scans/block-reader.ts';

type Input = ToolInput<typeof renderView>;
type View = Omit<ToolOutput<typeof renderView>, 'isOutsideText'>;

const AROUND_AN_EDIT = 2;

/** By id, since the game sets some states itself. */
function compare(design: Structure, seen: Structure): { differs: number; unknown: number } {
  const idsOf = ({ palette }: Structure): string[] => [
    '',
    ...palette.map((state) => (isAir(state) ? 'air' : state.id)),
  ];
  const [wanted, found] = [idsOf(design), idsOf(seen)];
  const counts = { differs: 0, unknown: 0 };
  design.cells.forEach((cell, index) => {
    const there = seen.cells[index] ?? 0;
    if (cell !== 0 && wanted[cell] !== found[there]) counts[there === 0 ? 'unknown' : 'differs']++;
  });
  return counts;
}

@Injectable()
export class Views {
  constructor(
    private readonly reader: BlockReader,
    private readonly designs: Designs,
    private readonly edits: EditViews,
    private readonly painter: Painter,
    private readonly registries: Registries,
  ) {}

  @Handles(drawView)
  async draw({ input: given, design }: InputOf<typeof drawView>): Promise<View> {
    const input = parseInput(renderView.input, given);
    return design ? this.ofDesign(design, input) : this.ofWorld(await this.regionFor(input), input);
  }

  /** Paths and foundations follow the plain ground too, or they would show what players have dug. */
  private async ofDesign(call: NonNullable<InputOf<typeof drawView>['design']>, input: Input): Promise<View> {
    let followsGround = false;
    const sketch = await this.designs.ofCall(call, ({ y }) => ((followsGround = true), { y, isWet: false }));
    const { dimension } = sketch;
    const box = groundBoxOf(sketch.structure.box);
    const isSmall = fitsInView(boxAround(box, sketch.structure.box));
    const heightAt = isSmall ? plainHeightsOf((await this.reader.look({ dimension, box })).seen) : undefined;
    const { structure } =
      followsGround && heightAt
        ? await this.designs.ofCall(call, ({ x, y, z }) => ({ y: Math.min(y, heightAt(x, z)), isWet: false }))
        : sketch;
    const region = { dimension, box: structure.box };
    const png = await this.painter.draw(heightAt ? onPlainGround(structure, box, heightAt) : structure, input);
    const view = { png, shows: 'design', bounds: await this.boundsOf(region), unknown: 0 } as const;
    if (!input.editId || followsGround) return view;
    const { seen, source, ageSeconds } = await this.reader.look(region);
    return source
      ? { ...view, ...compare(structure, seen), source, ageSeconds }
      : { ...view, unknown: volumeOf(region.box) };
  }

  private async regionFor({ editId = '', from, to, dimension = OVERWORLD }: Input): Promise<Region> {
    if (from && to) return { dimension, box: boxBetween(from, to) };
    const region = regionOf(await this.edits.find(editId));
    if (!region) throw new Failure('not_found', 'The place of that edit is not known. Give from and to.');
    return { ...region, box: grow(region.box, AROUND_AN_EDIT, 1) };
  }

  private async ofWorld(region: Region, input: Input): Promise<View> {
    if (!fitsInView(region.box)) {
      const { x, y, z } = sizeOf(region.box);
      throw new Failure(
        'too_large',
        `The box is ${x} by ${y} by ${z}. A picture takes 256 a side and 2,097,152 blocks. Draw it in parts.`,
      );
    }
    const { seen, source, ageSeconds } = await this.reader.require(region);
    const png = await this.painter.draw(seen, input);
    const unknown = seen.cells.reduce((count, cell) => count + (cell === 0 ? 1 : 0), 0);
    return { png, shows: 'world', bounds: await this.boundsOf(region), unknown, source, ageSeconds };
  }

  private async boundsOf({ dimension, box }: Region): Promise<View['bounds']> {
    return { from: box.min, to: box.max, dimension: await this.registries.vouchFor('dimension', dimension) };
  }
}
