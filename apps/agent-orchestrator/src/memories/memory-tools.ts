import { getWorldId, listNamedMemories, type NamedMemory, outside, saveNamedMemory } from '@lodewright/contracts';
import { Bus, Tool } from '@lodewright/service';
import { type Caller, getMemories, memorise, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { Injectable } from '@nestjs/common';

type Shown = ToolOutput<typeof getMemories>['memories'][number];

const VANILLA_DIMENSIONS = /^minecraft:(overworld|the_nether|the_end)$/;

/** Whatever an untrusted writer chose, it may have copied from a player. */
function show({ name, location, savedBy, savedAt, trusted }: NamedMemory, reader: Caller['principal']): Shown {
  // A vote winner's name for a memory is shown to all. Any other words of theirs read plainly only to them.
  const isAnotherWinners = savedBy.role === 'vote-winner' && savedBy.id !== reader.id;
  const isKnown = (trusted && !isAnotherWinners) || VANILLA_DIMENSIONS.test(location.dimension);
  return {
    name: trusted ? name : outside(name),
    location: { ...location, dimension: isKnown ? location.dimension : outside(location.dimension) },
    savedBy: savedBy.name,
    savedAt,
  };
}

/** Memory never asks the game, so the world's id is fetched here. */
@Injectable()
export class MemoryTools {
  constructor(private readonly bus: Bus) {}

  @Tool(memorise)
  async save({ name, location }: ToolInput<typeof memorise>, caller: Caller): Promise<ToolOutput<typeof memorise>> {
    const { saved, replaced } = await this.bus.request(saveNamedMemory, caller.serverId, {
      ...(await this.bus.request(getWorldId, caller.serverId, {})),
      name,
      location: { ...location, dimension: location.dimension ?? 'minecraft:overworld' },
      savedBy: caller.principal,
      trusted: !caller.tainted && !caller.principal.plainText,
    });
    return { saved: show(saved, caller.principal), replaced: replaced && show(replaced, caller.principal) };
  }

  @Tool(getMemories)
  async list(
    { cursor }: ToolInput<typeof getMemories>,
    { serverId, principal }: Caller,
  ): Promise<ToolOutput<typeof getMemories>> {
    const { worldId } = await this.bus.request(getWorldId, serverId, {});
    const { items, next } = await this.bus.request(listNamedMemories, serverId, { worldId, cursor, limit: 200 });
    return { memories: items.map((item) => show(item, principal)), next };
  }
}
