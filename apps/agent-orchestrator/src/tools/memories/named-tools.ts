import {
  deleteMemory,
  Failure,
  getMemory,
  giveKeptItem,
  listNamedMemories,
  type Memory,
  outside,
  type Place,
  plainWording,
  refreshNamedMemory,
  shelveMemory,
} from '@lodewright/contracts';
import { inBackground, Tool } from '@lodewright/service';
import {
  type Ask,
  type Caller,
  forgetMemory,
  getMemories,
  giveMemory,
  memorise,
  MEMORY_TYPES,
  type MemoryType,
  sidesOfArea,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { requireAreaWithinLimit } from '../../door/approvals/area-limits.ts';
import { withCheckedClaim } from './claims.ts';
import { nameOf } from './lines.ts';
import { Worlds } from './worlds.ts';

type Shown = ToolOutput<typeof getMemories>['memories'][number];

/** A value is stored under its type's key, just as `memorise` takes it. */
function typeIn(fields: object | null): { key: string; type: MemoryType; value: unknown } {
  const [key = '', value] = Object.entries<unknown>({ ...fields }).find(([name]) => name in MEMORY_TYPES) ?? [];
  return { key, value, type: MEMORY_TYPES[key as keyof typeof MEMORY_TYPES] };
}

const show = (memory: Memory, caller: Caller): Shown => ({
  name: nameOf(memory, caller),
  ...memory.value,
  savedBy: memory.owner.name,
  savedAt: memory.updatedAt,
});

function placeIn(type: MemoryType, value: unknown): Place | null {
  const { place } = type.describe(value);
  return place && { ...place, dimension: plainWording(place.dimension) };
}

/** Frees what a memory kept in the world. If the game is away the copy just stays, unreachable. */
export function discard({ shelf, value: stored }: Pick<Memory, 'shelf' | 'value'>, ask: Ask): void {
  if (shelf !== 'named') return;
  const { type, value } = typeIn(stored);
  if (type.discard) inBackground("free a memory's copy in the world", type.discard(value, ask));
}

@Injectable()
export class NamedTools {
  constructor(private readonly worlds: Worlds) {}

  @Tool(memorise)
  async save(input: ToolInput<typeof memorise>, caller: Caller): Promise<ToolOutput<typeof memorise>> {
    const name = plainWording(input.name);
    if (!/^[a-z0-9_]{1,32}$/.test(name)) {
      throw new Failure(
        'invalid_input',
        'That tag does not stand for a name of 1 to 32 of a-z, 0-9 and _. Choose a name.',
      );
    }
    // A kept item is made by commands.
    if (caller.principal.role === 'companion' && input.item !== undefined)
      throw new Failure('refused', 'The bot cannot keep a copy of an item. Use remember.');
    requireAreaWithinLimit(sidesOfArea(input.location), caller.principal);
    const { ask, writer } = await this.worlds.of(caller);
    const { key, type, value: given } = typeIn(await withCheckedClaim(input, name, caller.principal, ask));
    const saved = await type.save(given, ask, (word) => (writer.trust === 'operator' ? word : outside(word)));
    if (caller.principal.role === 'companion' && (saved as { type?: unknown }).type === 'minecraft:player')
      throw new Failure('refused', 'The bot does not keep track of players. Save a location in place of one.');
    const place = placeIn(type, saved);
    const value = { [key]: saved };
    const answer = await ask(shelveMemory, {
      // A name that came as a tag is a player's text, whoever saves under it.
      writer: name === input.name ? writer : { ...writer, trust: 'untrusted' },
      shelf: 'named',
      content: {
        kind: key === 'location' ? 'place' : 'note',
        title: name,
        body: type.describe(saved).words,
        tags: [],
        importance: 4,
        place,
      },
      value,
    }).catch((error: Failure) => {
      if (error.code !== 'outcome_unknown') discard({ shelf: 'named', value }, ask);
      throw error;
    });
    if (answer.replaced) discard(answer.replaced, ask);
    return { saved: show(answer.saved, caller), replaced: answer.replaced && show(answer.replaced, caller) };
  }

  @Tool(getMemories)
  async list({ cursor }: ToolInput<typeof getMemories>, caller: Caller): Promise<ToolOutput<typeof getMemories>> {
    const { ask, worldId } = await this.worlds.of(caller);
    const { items, next } = await ask(listNamedMemories, { worldId, cursor, limit: 200 });
    const memories: Shown[] = [];
    // A slow game must not cost the whole list: what is not reached in time is shown as it was last seen.
    const deadline = Date.now() + 10_000;
    const askInTime: Ask = (contract, input) =>
      Date.now() < deadline ? ask(contract, input) : Promise.reject(new Error('Late'));
    for (const memory of items) memories.push(show(await this.refreshed(memory, askInTime, ask), caller));
    return { memories, next };
  }

  @Tool(forgetMemory)
  async forget({ name }: ToolInput<typeof forgetMemory>, caller: Caller): Promise<ToolOutput<typeof forgetMemory>> {
    const { ask, writer } = await this.worlds.of(caller);
    const forgotten = await ask(deleteMemory, { writer, which: { shelf: 'named', name } });
    discard(forgotten, ask);
    return { forgotten: show(forgotten, caller) };
  }

  @Tool(giveMemory)
  async give({ name, player }: ToolInput<typeof giveMemory>, caller: Caller): Promise<ToolOutput<typeof giveMemory>> {
    const { ask, worldId } = await this.worlds.of(caller);
    const { value } = await ask(getMemory, { worldId, which: { shelf: 'named', name: plainWording(name) } });
    const item = value?.item as { key: string } | undefined;
    if (!item)
      throw new Failure('not_an_item', `That memory is of the type ${typeIn(value).key}. Only an item can be given.`);
    return ask(giveKeptItem, { key: item.key, player });
  }

  private async refreshed(memory: Memory, askGame: Ask, ask: Ask): Promise<Memory> {
    const { key, type, value: before } = typeIn(memory.value);
    if (!type.refresh) return memory;
    const now = await type.refresh(before, askGame);
    const value = { [key]: now };
    if (JSON.stringify(now) !== JSON.stringify(before)) {
      await ask(refreshNamedMemory, { id: memory.id, updatedAt: memory.updatedAt, place: placeIn(type, now), value });
    }
    return { ...memory, value };
  }
}
