import { Failure, type Memory, type Place, plainWording } from '@lodewright/contracts';
import { type Caller, MEMORY_TYPES, type memoryUpdate, sidesOfArea, type ToolInput } from '@lodewright/tools';
import { requireAreaWithinLimit } from '../../door/approvals/area-limits.ts';

type Location = Parameters<typeof MEMORY_TYPES.location.describe>[0];

/** What follows for a named memory from a new position, or new corners. An area keeps its holder. */
export function movedNamed(
  memory: Memory,
  { area, body, kind }: ToolInput<typeof memoryUpdate>,
  place: Place | undefined,
  { principal }: Caller,
): Partial<Pick<Memory, 'value' | 'body' | 'place'>> {
  if ((body ?? kind) !== undefined)
    throw new Failure('invalid_input', "A named memory's body and kind follow from what it names. Leave them out.");
  if (!area && !place) return {};
  const before = memory.value?.location as Location | undefined;
  if (!before) throw new Failure('invalid_input', 'That names no place, so it cannot be moved. Save it again.');
  const isArea = 'from' in before;
  if (isArea ? place : area)
    throw new Failure('invalid_input', isArea ? 'That is an area. Give area.' : 'That is a position. Give x, y and z.');
  requireAreaWithinLimit(sidesOfArea(area), principal);
  // The stored dimension keeps its mark, if it has one.
  const dimension = !place || place.dimension === plainWording(before.dimension) ? before.dimension : place.dimension;
  const location = { ...before, ...(area ?? place), dimension };
  const described = MEMORY_TYPES.location.describe(location);
  return {
    value: { location },
    body: described.words,
    place: described.place && { ...described.place, dimension: plainWording(dimension) },
  };
}
