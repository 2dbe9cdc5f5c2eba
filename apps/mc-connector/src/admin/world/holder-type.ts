import type { Registries } from '../../game/registries/registries.ts';

/** The id of a block entity, which for those that hold items is also a block's, or of an entity. */
export async function vouchForHolder(registries: Registries, id: string): Promise<string> {
  if ((await registries.vouchFor('block', id)) === id) return id;
  return registries.vouchFor('entity_type', id);
}
