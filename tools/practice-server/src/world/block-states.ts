import type { IndexedBlock } from 'minecraft-data';
import type { Version } from '../game/version.ts';

export function blockOf(state: number, version: Version): IndexedBlock {
  const block = version.data.blocksByStateId[state];
  if (!block) throw new RangeError(`No block has the state ${state}`);
  return block;
}

/** Each property's values, in the order in which they count towards a state id. */
export function propertyValues(block: IndexedBlock): Map<string, string[]> {
  return new Map(
    (block.states ?? []).map(({ name, type, values, num_values }) => [
      name,
      type === 'bool' ? ['true', 'false'] : (values ?? [...Array(num_values).keys()]).map(String),
    ]),
  );
}

export function propertiesOf(block: IndexedBlock, state: number): Map<string, string> {
  const properties = new Map<string, string>();
  let rest = state - block.minStateId;
  for (const [name, values] of [...propertyValues(block)].reverse()) {
    properties.set(name, values[rest % values.length] ?? '');
    rest = Math.floor(rest / values.length);
  }
  return properties;
}

/** The block's default state, changed by the given properties. */
export function stateWith(block: IndexedBlock, given: Map<string, string>): number {
  const defaults = propertiesOf(block, block.defaultState);
  let offset = 0;
  for (const [name, values] of propertyValues(block)) {
    offset = offset * values.length + values.indexOf(given.get(name) ?? defaults.get(name) ?? '');
  }
  return block.minStateId + offset;
}
