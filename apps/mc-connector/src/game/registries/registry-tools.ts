import { Failure } from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import { type Caller, getRegistryKeys, getRegistryValues, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { Registries } from './registries.ts';
import { findRegistry, searchIds } from './search.ts';
import { ServerBlocks } from './server-blocks.ts';

const MAX_VALUES = 200;

@Injectable()
export class RegistryTools {
  constructor(
    private readonly registries: Registries,
    private readonly known: ServerBlocks,
  ) {}

  @Tool(getRegistryKeys)
  async keys(): Promise<ToolOutput<typeof getRegistryKeys>> {
    const { ids, ...source } = await this.registries.all();
    return { registries: [...ids.byRegistry].map(([name, { size }]) => ({ name, size })), ...source };
  }

  @Tool(getRegistryValues)
  async values(
    { registry, filter }: ToolInput<typeof getRegistryValues>,
    { signal }: Caller,
  ): Promise<ToolOutput<typeof getRegistryValues>> {
    const { ids, ...source } = await this.registries.all();
    const names = [...ids.byRegistry.keys()];
    const name = findRegistry(registry, names);
    if (!name) throw new Failure('invalid_input', `There is no such registry. Use one of: ${names.join(', ')}.`);
    const matching = searchIds(ids.get(name), filter);
    const blocks = name === 'block' || name === 'item' ? matching.filter((id) => ids.has('block', id)) : [];
    const lacking = await this.lacking(blocks, signal);
    const found = matching.filter((id) => !lacking.has(id));
    return { values: found.slice(0, MAX_VALUES), total: found.length, ...source };
  }

  /** Our data lists blocks that are off behind an experiment. While the server is down, it has to do. */
  private async lacking(blocks: string[], signal?: AbortSignal): Promise<Set<string>> {
    const accepted = await this.known.accepted(blocks, signal).catch((error: unknown) => {
      if (error instanceof Failure && error.code === 'unavailable') return blocks;
      throw error;
    });
    const lacking = new Set(blocks);
    for (const id of accepted) lacking.delete(id);
    return lacking;
  }
}
