import { Failure } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { getRegistryKeys, getRegistryValues, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Registries } from './registries.ts';
import { findRegistry, searchIds } from './search.ts';

const MAX_VALUES = 200;

@Injectable()
export class RegistryTools {
  constructor(private readonly registries: Registries) {}

  @Tool(getRegistryKeys)
  async keys(): Promise<ToolOutput<typeof getRegistryKeys>> {
    const { ids, ...source } = await this.registries.all();
    return { registries: [...ids.byRegistry].map(([name, { size }]) => ({ name, size })), ...source };
  }

  @Tool(getRegistryValues)
  async values({
    registry,
    filter,
  }: ToolInput<typeof getRegistryValues>): Promise<ToolOutput<typeof getRegistryValues>> {
    const { ids, ...source } = await this.registries.all();
    const names = [...ids.byRegistry.keys()];
    const name = findRegistry(registry, names);
    if (!name) throw new Failure('invalid_input', `There is no such registry. Use one of: ${names.join(', ')}.`);
    const found = searchIds(ids.get(name), filter);
    return { values: found.slice(0, MAX_VALUES), total: found.length, ...source };
  }
}
