import {
  addMemory,
  changeMemory,
  deleteMemory,
  Failure,
  getMemory,
  type Place,
  searchMemories,
} from '@lodewright/contracts';
import { Tool } from '@lodewright/service';
import {
  type Caller,
  memoryUpdate,
  OVERWORLD,
  recall,
  remember,
  type ToolInput,
  type ToolOutput,
} from '@lodewright/tools';
import { Injectable } from '@nestjs/common';
import { lineOf } from './lines.ts';
import { movedNamed } from './named-moves.ts';
import { discard } from './named-tools.ts';
import { Worlds } from './worlds.ts';

const BODY_BYTES = 240;

function placeIn({ x, y, z, dimension = OVERWORLD }: Partial<Place>): Place | undefined {
  return x === undefined || y === undefined || z === undefined ? undefined : { x, y, z, dimension };
}

@Injectable()
export class NoteTools {
  constructor(private readonly worlds: Worlds) {}

  @Tool(remember)
  async add(input: ToolInput<typeof remember>, caller: Caller): Promise<ToolOutput<typeof remember>> {
    const { ask, writer } = await this.worlds.of(caller);
    const memory = await ask(addMemory, { writer, content: { ...input, place: placeIn(input) ?? null } });
    return { id: memory.id, line: lineOf(memory, caller, BODY_BYTES) };
  }

  @Tool(recall)
  async search(input: ToolInput<typeof recall>, caller: Caller): Promise<ToolOutput<typeof recall>> {
    const world = await this.worlds.of(caller);
    const { ask, worldId } = world;
    if (input.id !== undefined) {
      const memory = await ask(getMemory, { worldId, which: { id: input.id } });
      const code = memory.shelf === 'script' ? [memory.value?.code as string] : [];
      return { lines: [lineOf(memory, caller, Infinity), ...code] };
    }
    const near =
      placeIn(input) ?? (caller.player === null ? undefined : await this.worlds.placeOf(world, caller.player));
    if (input.radius !== undefined && !near) {
      throw new Failure(
        'invalid_input',
        'A radius needs a centre, and no player of this prompt is online. Give x, y and z.',
      );
    }
    const { memories } = await ask(searchMemories, { ...input, worldId, near });
    return { lines: memories.map((memory) => lineOf(memory, caller, BODY_BYTES, near)) };
  }

  @Tool(memoryUpdate)
  async update(input: ToolInput<typeof memoryUpdate>, caller: Caller): Promise<ToolOutput<typeof memoryUpdate>> {
    const { ask, writer } = await this.worlds.of(caller);
    const { id, delete: deleted = false } = input;
    const stored = deleted ? undefined : await ask(getMemory, { worldId: writer.worldId, which: { id } });
    const place = placeIn({ dimension: stored?.place?.dimension, ...input });
    if (stored && stored.shelf !== 'named' && input.area)
      throw new Failure('invalid_input', 'area: only a named area has corners. memorise saves one.');
    const { value, ...moved } = stored?.shelf === 'named' ? movedNamed(stored, input, place, caller) : {};
    const memory = deleted
      ? await ask(deleteMemory, { writer, which: { id } })
      : await ask(changeMemory, { writer, id, value, changes: { ...input, place, ...moved } });
    if (deleted) discard(memory, ask);
    return { id, deleted, line: lineOf(memory, caller, BODY_BYTES) };
  }
}
