import type { BlockState } from '@lodewright/minecraft';
import { closest } from 'fastest-levenshtein';

export interface BlockData {
  name: string;
  minStateId: number;
  defaultState: number;
  states?: { name: string; type: string; num_values: number; values?: unknown[] }[];
}

interface Property {
  values: string[];
  usual: string;
}

/** The states that a rotation turns, and whose defaults must therefore be spelled out. */
const TURNING = ['facing', 'axis', 'rotation', 'orientation', 'hinge'];

/** Blocks that the game has renamed since 1.18. A chunk keeps the old name until it is next saved. */
const RENAMED = new Map([
  ['minecraft:grass', 'minecraft:short_grass'],
  ['minecraft:chain', 'minecraft:iron_chain'],
]);

/** The game's blocks and their states, in one version. */
export class Blocks {
  private readonly byId = new Map<string, Map<string, Property>>();

  constructor(blocks: BlockData[]) {
    for (const { name, states = [], minStateId, defaultState } of blocks) {
      const properties = new Map<string, Property>();
      let rest = defaultState - minStateId;
      for (const state of states.toReversed()) {
        const values =
          state.type === 'bool' ? ['true', 'false'] : (state.values ?? [...Array(state.num_values).keys()]).map(String);
        properties.set(state.name, { values, usual: values[rest % values.length] ?? '' });
        rest = Math.floor(rest / values.length);
      }
      this.byId.set(`minecraft:${name}`, properties);
    }
  }

  get ids(): string[] {
    return [...this.byId.keys()];
  }

  /** The ids of the blocks that have states. */
  get stateful(): string[] {
    return [...this.byId].flatMap(([id, properties]) => (properties.size > 0 ? [id] : []));
  }

  has(id: string): boolean {
    return this.byId.has(id);
  }

  /** A saved state as the game would load it: under today's name, and with a default for each state that it leaves out. */
  asLoaded(saved: BlockState): BlockState {
    const id = this.has(saved.id) ? saved.id : (RENAMED.get(saved.id) ?? saved.id);
    const defaults = [...(this.byId.get(id) ?? [])].map(([name, { usual }]) => [name, usual] as const);
    return { id, properties: { ...Object.fromEntries(defaults), ...saved.properties } };
  }

  /** The values that each of a block's states may have. */
  statesOf(id: string): [name: string, values: string[]][] {
    return [...(this.byId.get(id) ?? [])].map(([name, { values }]) => [name, values]);
  }

  /** With only those of its states that the block has here. */
  withKnownStates(state: BlockState): BlockState {
    const known = this.byId.get(state.id);
    if (!known) return state;
    const kept = Object.entries(state.properties).filter(([name, value]) => known.get(name)?.values.includes(value));
    return { ...state, properties: Object.fromEntries(kept) };
  }

  withDirection(state: BlockState): BlockState {
    const turning = [...(this.byId.get(state.id) ?? [])].filter(
      ([name]) => TURNING.includes(name) || (name === 'shape' && state.id.endsWith('rail')),
    );
    return {
      ...state,
      properties: { ...Object.fromEntries(turning.map(([name, { usual }]) => [name, usual])), ...state.properties },
    };
  }

  /** In our own words, which quote nothing of the state. */
  faultOf({ id, properties }: BlockState): string | undefined {
    const known = this.byId.get(id);
    if (!known) return `there is no such block. Did you mean ${closest(id.slice(0, 100), this.ids)}?`;
    for (const [name, value] of Object.entries(properties)) {
      const values = known.get(name)?.values;
      if (!values)
        return known.size > 0 ? `its states are ${[...known.keys()].sort().join(', ')}.` : 'it has no states.';
      if (!values.includes(value)) return `${name} is one of ${values.join(', ')}.`;
    }
    return undefined;
  }
}
