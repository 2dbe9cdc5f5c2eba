import {
  addMemory,
  changeMemory,
  deleteMemory,
  Failure,
  getMemory,
  type InputOf,
  listNamedMemories,
  type Memory,
  type MemoryContent,
  type OutputOf,
  plainWording,
  type Principal,
  refreshNamedMemory,
  shelveMemory,
  toPage,
  type Writer,
} from '@lodewright/contracts';
import { Handles, SettingsStore, storable } from '@lodewright/service';
import { Injectable } from '@nestjs/common';
import { isConfined, ownedBy, requireMayChange, rewrittenBy } from '../authorship.ts';
import { Database } from '../database.ts';
import type { Prisma, Memory as Row } from '../generated/client.ts';
import { lexemesOf } from '../search/words.ts';
import { memoriesVisibleTo } from '../visibility.ts';
import { view } from '../memory-view.ts';

const MAX_CONFINED_NOTES = 1_000;

type Db = Prisma.TransactionClient;
type Which = InputOf<typeof getMemory>['which'];
type Columns = Pick<
  Row,
  'kind' | 'title' | 'body' | 'tags' | 'importance' | 'x' | 'y' | 'z' | 'dimension' | 'updatedAt'
>;

export function columns({ kind, title, body, tags, importance, place }: MemoryContent): Columns {
  const { x = null, y = null, z = null, dimension = null } = place ?? {};
  return {
    ...storable({ kind, title, body, tags: [...new Set(tags)] }),
    importance,
    x,
    y,
    z,
    dimension,
    updatedAt: new Date(),
  };
}

/** Each player's companion has names of its own, so that everybody can have a "home" and none can take an operator's. */
const keyOf = (name: string, principal: Principal | undefined): string =>
  principal?.role === 'companion' ? `${principal.id}/${name}` : name;

/** For a named memory that is edited. It stays among its owner's names. */
async function newKeyOf(db: Db, { worldId, principal }: Writer, row: Row, title: string): Promise<string> {
  // Saving it again puts an area's size and claim through their checks.
  if (isConfined(principal))
    throw new Failure('invalid_input', 'That is a named memory. Save it again under its name.');
  if (!/^[a-z0-9_]{1,32}$/.test(title))
    throw new Failure('invalid_input', "title: a named memory's is 1 to 32 of a-z, 0-9 and _. Choose another.");
  const name = keyOf(title, row.owner as Principal);
  if ((await db.memory.count({ where: { worldId, shelf: 'named', name, id: { not: row.id } } })) === 0) return name;
  throw new Failure('conflict', 'That name is in use. Choose another.');
}

/** Where to look, in order. A name that came as a tag means a record whose name is shown as one. */
function candidatesFor(which: Which, reader: Principal | undefined): Prisma.MemoryWhereInput[] {
  if ('id' in which) return [which];
  const { shelf } = which;
  const name = storable(plainWording(which.name));
  const hidden = name === which.name ? [] : [{ shelf, title: name, trust: { not: 'operator' } }];
  return [...hidden, ...[...new Set([keyOf(name, reader), name])].map((key) => ({ shelf, name: key }))];
}

async function find(db: Db, worldId: string, which: Which, reader: Principal | undefined): Promise<Row> {
  for (const candidate of candidatesFor(which, reader)) {
    const where = { worldId, ...candidate, ...memoriesVisibleTo(reader) };
    const [row, another] = await db.memory.findMany({ where, take: 2 });
    if (another) throw new Failure('conflict', 'Several players have a memory of that name. Use its id, from recall.');
    if (row) return row;
  }
  const fix =
    'id' in which
      ? 'id. recall finds ids.'
      : `name. ${which.shelf === 'named' ? 'get_memories' : 'recall with kind "skill"'} lists them.`;
  throw new Failure('not_found', `Nothing is remembered under that ${fix}`);
}

export async function indexed(db: Db, row: Row): Promise<Memory> {
  const memory = view(row);
  const { lexemes, words } = lexemesOf(row.worldId, memory);
  await db.$executeRaw`UPDATE lodewright_memory.memories SET words = array_to_tsvector(${lexemes}::text[]) WHERE id = ${row.id}`;
  await db.$executeRaw`
    INSERT INTO lodewright_memory.words SELECT ${row.worldId}, unnest(${words}::text[]) ON CONFLICT DO NOTHING`;
  return memory;
}

@Injectable()
export class Memories {
  constructor(
    private readonly db: Database,
    private readonly settings: SettingsStore,
  ) {}

  @Handles(addMemory)
  add({ writer, content }: InputOf<typeof addMemory>): Promise<Memory> {
    const { worldId } = writer;
    return this.db.writing(worldId, async (db) => {
      await this.requireRoom(db, writer, null);
      return indexed(db, await db.memory.create({ data: { worldId, ...columns(content), ...ownedBy(writer) } }));
    });
  }

  @Handles(changeMemory)
  change({ writer, id, changes, value }: InputOf<typeof changeMemory>): Promise<Memory> {
    return this.db.writing(writer.worldId, async (db) => {
      const row = await find(db, writer.worldId, { id }, writer.principal);
      requireMayChange(writer, row);
      if (row.shelf === 'place')
        throw new Failure(
          'invalid_input',
          'The bot keeps that place up to date. Check it with memory_verify, or delete it.',
        );
      if (row.shelf === 'script') throw new Failure('invalid_input', 'That is a skill. Save it again under its name.');
      const name = row.shelf ? await newKeyOf(db, writer, row, changes.title ?? row.title) : null;
      const writesText = (changes.title ?? changes.body ?? changes.tags ?? changes.place) !== undefined;
      const data = {
        ...columns({ ...view(row), ...changes }),
        ...(writesText && rewrittenBy(writer, row)),
        name,
        value: value ? (storable(value) as Prisma.InputJsonObject) : undefined,
      };
      return indexed(db, await db.memory.update({ where: { id }, data }));
    });
  }

  @Handles(shelveMemory)
  shelve({
    writer,
    shelf,
    content,
    value,
    onlyNew,
  }: InputOf<typeof shelveMemory>): Promise<OutputOf<typeof shelveMemory>> {
    const key = { worldId: writer.worldId, shelf, name: keyOf(content.title, writer.principal) };
    return this.db.writing(writer.worldId, async (db) => {
      const where = { worldId_shelf_name: key };
      const replaced = await db.memory.findUnique({ where });
      if (replaced && onlyNew) throw new Failure('conflict', 'That name is in use. Choose another.');
      if (replaced) requireMayChange(writer, replaced);
      if (replaced?.ownerId !== writer.principal.id) await this.requireRoom(db, writer, shelf);
      const data = { ...columns(content), ...ownedBy(writer), value: storable(value) as Prisma.InputJsonObject };
      const saved = await db.memory.upsert({ where, create: { ...key, ...data }, update: data });
      return { saved: await indexed(db, saved), replaced: replaced && view(replaced) };
    });
  }

  @Handles(getMemory)
  async get({ worldId, which, reader }: InputOf<typeof getMemory>): Promise<Memory> {
    return view(await find(this.db, worldId, which, reader));
  }

  @Handles(deleteMemory)
  delete({ writer, which }: InputOf<typeof deleteMemory>): Promise<Memory> {
    return this.db.writing(writer.worldId, async (db) => {
      const row = await find(db, writer.worldId, which, writer.principal);
      requireMayChange(writer, row);
      return view(await db.memory.delete({ where: { id: row.id } }));
    });
  }

  @Handles(listNamedMemories)
  async listNamed({
    worldId,
    reader,
    limit,
    cursor,
  }: InputOf<typeof listNamedMemories>): Promise<OutputOf<typeof listNamedMemories>> {
    const rows = await this.db.memory.findMany({
      where: {
        worldId,
        ...memoriesVisibleTo(reader),
        shelf: 'named',
        id: { gt: Math.min(Number(cursor ?? 0), 2 ** 31 - 1) },
      },
      orderBy: { id: 'asc' },
      take: limit + 1,
    });
    return toPage(rows, limit, (row) => row.id, view);
  }

  @Handles(refreshNamedMemory)
  async refresh({
    id,
    updatedAt,
    place,
    value,
  }: InputOf<typeof refreshNamedMemory>): Promise<OutputOf<typeof refreshNamedMemory>> {
    const data = { ...place, value: storable(value) as Prisma.InputJsonObject };
    await this.db.memory.updateMany({ where: { id, shelf: 'named', updatedAt }, data });
    return {};
  }

  /** A full memory is an error. Nothing is ever evicted to make room. */
  private async requireRoom(db: Db, { worldId, principal }: Writer, shelf: Memory['shelf']): Promise<void> {
    const setting = shelf === 'named' ? 'max-named-per-player' : 'max-notes-per-player';
    const isCapped = shelf !== 'named' && isConfined(principal);
    const limit = Math.min(this.settings.current.memory[setting], isCapped ? MAX_CONFINED_NOTES : Infinity);
    if ((await db.memory.count({ where: { worldId, ownerId: principal.id, shelf } })) < limit) return;
    const fix = isCapped ? 'Delete one first' : `Delete one, or raise memory.${setting}`;
    throw new Failure('memory_full', `You have ${limit} memories of this sort, the most allowed. ${fix}.`);
  }
}
