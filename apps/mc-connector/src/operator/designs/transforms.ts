import { Failure, outside } from '@lodewright/contracts';
import {
  addPoints,
  type BlockState,
  orientPoint,
  type Point,
  printBlockState,
  printPoint,
  type Structure,
  subtractPoints,
  Swap,
  withLastingLeaves,
} from '@lodewright/minecraft';
import type { ToolInput, transformBlocks } from '@lodewright/tools';
import { Losses } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { BlockTable } from '../../game/data/block-table.ts';
import { toStored } from '../undo/entity-undo.ts';
import { type Capture, Captures } from './captures.ts';
import type { Design } from './design.ts';
import { ServerFit } from './server-fit.ts';

type Input = ToolInput<typeof transformBlocks>;

/** Where the origin goes for the lowest corner to land at `corner`. With none, it turns about its middle. */
export function originFor(
  { box, size }: Structure,
  orientation: Pick<Input, 'rotation' | 'mirror'>,
  corner?: Point,
): Point {
  // Rounded towards zero, so that the next quarter turn takes it back.
  const shift = orientation.rotation % 180 === 0 ? 0 : Math.trunc((size.x - size.z) / 2);
  const [a, b] = [orientPoint(box.min, orientation), orientPoint(box.max, orientation)];
  const lowest = { x: Math.min(a.x, b.x), y: a.y, z: Math.min(a.z, b.z) };
  return subtractPoints(corner ?? addPoints(box.min, { x: shift, y: 0, z: -shift }), lowest);
}

/** Turns the input of `transform_blocks` into what is to be set. */
@Injectable()
export class Transforms {
  constructor(
    private readonly captures: Captures,
    private readonly fit: ServerFit,
    private readonly table: BlockTable,
  ) {}

  async of(input: Input): Promise<Design> {
    const { copyTo, moveTo, rotation, mirror } = input;
    const swap = new Swap(input.swap ?? {}, await this.table.get());
    const source = await this.captures.of(input);
    const isMoved = !copyTo && (moveTo !== undefined || rotation !== 0 || mirror !== undefined);
    const isInPlace = !copyTo && !isMoved;
    const [unswapped, losses] = [new Losses(), new Losses()];
    const swapped = source.structure.map(({ state, count, first: at }) => {
      const next = swap.apply(state);
      if (!next)
        unswapped.add({ id: state.id, why: 'The new material has no such form, so it stays as it was.', count, at });
      const isSame = !next || printBlockState(next) === printBlockState(state);
      if (!isSame && !next.data && holdsItems(state) && isMoved)
        losses.add({ id: state.id, why: 'The block that it is swapped for cannot hold its items.', count, at });
      return isSame ? (isInPlace ? undefined : state) : next;
    });
    if (isInPlace) swapped.entities = [];
    const notes = swap.unused.map((key) => `swap: nothing there is of ${outside(key)}.`);
    if (isInPlace && swapped.palette.length === 0)
      throw new Failure(
        'invalid_input',
        'The swap changes no block there. scan_blocks counts what there is, and get_registry_values lists the blocks.',
      );
    if (source.isBlind && !isInPlace)
      notes.push('The server is paused, so item frames, paintings and stands there could not be seen.');

    const admitted = await this.fit.admit(swapped, losses);
    if (!copyTo) await this.requireNothingLost(source, losses, isMoved);
    for (const loss of unswapped.all) losses.add(loss);
    const origin = originFor(admitted, input, copyTo ?? moveTo);
    const report = await this.fit.report(losses, (at) => addPoints(orientPoint(at, input), origin));
    return {
      dimension: source.dimension,
      structure: admitted.placed(origin, input, withLastingLeaves),
      isExact: !isInPlace,
      source: copyTo ? undefined : { ...source, isMoved },
      leftOut: report.leftOut,
      notes: [...notes, ...report.notes],
    };
  }

  /** What a copy lacks is still in the original. After a move it would be nowhere. */
  private async requireNothingLost({ entities }: Capture, losses: Losses, isMoved: boolean): Promise<void> {
    const [first, ...others] = (await this.fit.report(losses)).leftOut;
    if (first)
      throw new Failure(
        'refused',
        `Nothing was changed, because ${first.what} at ${printPoint(first.position)}${others.length > 0 ? ` and ${others.length} other kinds` : ''} would not arrive. In a copy: ${first.why} Use copyTo, or choose what leaves it out.`,
      );
    if (isMoved && !toStored(entities))
      throw new Failure('too_large', 'Its item frames and stands hold more than an undo can keep. Move it in parts.');
  }
}

const holdsItems = ({ data }: BlockState): boolean =>
  ['Items', 'Book', 'RecordItem', 'item']
    .map((key) => data?.entries.get(key))
    .some((tag) => tag && (tag.type !== 'list' || tag.items.length > 0));
