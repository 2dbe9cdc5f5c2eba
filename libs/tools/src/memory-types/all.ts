import { entity } from './entity.ts';
import { item } from './item.ts';
import { location } from './location.ts';

/** Each key is an argument of `memorise`, and a field of a named memory. */
export const MEMORY_TYPES = { location, entity, item };
