import { belongings } from '../hands/inventory.ts';
import { fullId } from '../client/ids.ts';
import { blockOf, isSame, type Point } from '../geometry/point.ts';
import type { Run, Source } from '../job/job-context.ts';

/** Adds to the job's sources what `work` gains of an item, however it ends. Only containers are listed one by one. */
export async function tracing(
  { body, sources }: Run,
  from: Source['from'],
  item: string,
  at: Point,
  work: () => Promise<unknown>,
): Promise<void> {
  const had = belongings(body)[item] ?? 0;
  const [id, position] = [fullId(item), blockOf(at)];
  try {
    await work();
  } finally {
    const count = (belongings(body)[item] ?? 0) - had;
    const known = sources.find(
      (source) =>
        source.from === from && source.id === id && (from !== 'container' || isSame(source.position, position)),
    );
    if (count > 0 && known) known.count += count;
    else if (count > 0) sources.push({ from, id, count, position });
  }
}
