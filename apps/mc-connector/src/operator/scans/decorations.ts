import {
  type Box,
  boxHolds,
  cellOfEntity,
  commandBytes,
  type CompoundTag,
  DECORATIONS,
  hangsOnBlock,
  itemsOf,
  numberOf,
  type PlacedEntity,
  printSnbt,
  stringOf,
  type Tag,
  tagAt,
  uuidToInts,
} from '@lodewright/minecraft';
import { OVERWORLD } from '@lodewright/tools';
import { withoutPassingFields } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { createHash, randomUUID } from 'node:crypto';
import { uuidsInReplies } from '../../game/entities/data-reply.ts';
import { EntityData } from '../../game/entities/entity-data.ts';
import { BlockCommands } from '../commands/block-commands.ts';
import { selectorOf } from '../commands/pieces.ts';
import { type Command, type Dialect, stagedData } from '../commands/staged-data.ts';

const HELD = 'lodewright.held.';

export interface FoundEntity extends PlacedEntity {
  uuid: string;
}

const tagOfEdit = (id: string): string => `lodewright.built.${id.slice(0, 8)}`;
const tagsOf = ({ data }: PlacedEntity): string[] => itemsOf(tagAt(data, 'Tags')).flatMap((tag) => stringOf(tag) ?? []);
const text = (value: string): Tag => ({ type: 'string', value });

function withTags(entity: PlacedEntity, tags: string[]): PlacedEntity {
  const entries = new Map(entity.data.entries).set('Tags', { type: 'list', items: tags.map(text) });
  if (tags.length === 0) entries.delete('Tags');
  return { id: entity.id, at: entity.at, data: { type: 'compound', entries } };
}

/** A copy is no part of the edits that placed the original. */
export const withoutOwnTags = (entity: PlacedEntity): PlacedEntity =>
  withTags(
    entity,
    tagsOf(entity).filter((tag) => !tag.startsWith('lodewright.')),
  );

function heldBy({ data }: PlacedEntity): string[] {
  const equipment = tagAt(data, 'equipment');
  const items = [
    tagAt(data, 'Item'),
    ...['ArmorItems', 'HandItems'].flatMap((key) => itemsOf(tagAt(data, key))),
    ...(equipment?.type === 'compound' ? equipment.entries.values() : []),
  ];
  return items.flatMap((item) => stringOf(tagAt(item, 'id')) ?? []).sort();
}

const heldTagOf = (entity: PlacedEntity): string =>
  HELD + createHash('sha256').update(heldBy(entity).join()).digest('hex').slice(0, 8);

/** What has become of the items on an entity since an edit placed it. */
export function itemsSincePlaced(entity: PlacedEntity): 'same' | 'taken' | 'others' {
  return tagsOf(entity).includes(heldTagOf(entity)) ? 'same' : heldBy(entity).length === 0 ? 'taken' : 'others';
}

/** Item frames, paintings, armour stands and displays. The caller keeps their chunks loaded. */
@Injectable()
export class Decorations {
  constructor(
    private readonly commands: BlockCommands,
    private readonly data: EntityData,
  ) {}

  async within(dimension: string, box: Box): Promise<FoundEntity[]> {
    const found = await this.find(dimension, (...options) => selectorOf(box, ...options));
    return found.filter((entity) => boxHolds(box, cellOfEntity(entity)));
  }

  placedBy(dimension: string, editId: string): Promise<FoundEntity[]> {
    return this.find(
      dimension,
      (...options) => `@e[${['distance=0..', `tag=${tagOfEdit(editId)}`, ...options].join()}]`,
    );
  }

  /** It drops nothing. */
  async remove({ uuid }: FoundEntity): Promise<void> {
    await this.commands.run(OVERWORLD, `kill ${uuid}`, /^(?:Killed|No entity)/);
  }

  /** With tags by which the edit's undo finds it, and sees whether it still holds the same. */
  async summon(dimension: string, entity: PlacedEntity, editId: string): Promise<void> {
    const tags = [...tagsOf(entity).filter((tag) => !tag.startsWith(HELD)), tagOfEdit(editId), heldTagOf(entity)];
    const dialect = { maxBytes: this.commands.maxBytesIn(dimension), escapeControls: await this.commands.hasStrict() };
    for (const { text, expected, isGlobal } of summonCommands(withTags(entity, tags), dialect))
      await this.commands.run(isGlobal ? OVERWORLD : dimension, text, expected);
  }

  private async find(dimension: string, selector: (...options: string[]) => string): Promise<FoundEntity[]> {
    const found: FoundEntity[] = [];
    if (!(await this.commands.hasEntity(dimension, selector()))) return found;
    for (const id of DECORATIONS) {
      const reply = await this.commands.run(dimension, 'data get entity @s UUID', /^/, [
        `as ${selector(`type=${id}`)}`,
      ]);
      for (const uuid of uuidsInReplies(reply)) {
        // A name can put another entity's UUID into the reply.
        const isReal = await this.commands.passes(dimension, [
          `as ${uuid} if entity ${selector(`type=${id}`).replace('@e', '@s')}`,
        ]);
        const data = isReal ? (await this.data.read(uuid))?.data : undefined;
        const [x = 0, y = 0, z = 0] = itemsOf(tagAt(data, 'Pos')).map(numberOf);
        if (data) found.push({ uuid, id, at: { x, y, z }, data: withoutPassingFields(data) });
      }
    }
    return found;
  }
}

function summonCommands(entity: PlacedEntity, dialect: Dialect): Command[] {
  const [uuid, cell, hangs] = [randomUUID(), cellOfEntity(entity), hangsOnBlock(entity.id)];
  const { x, y, z } = hangs ? { x: cell.x + 0.5, y: cell.y + 0.5, z: cell.z + 0.5 } : entity.at;
  const int = (value: number): Tag & { type: 'int' } => ({ type: 'int', value });
  const own = new Map<string, Tag>([['UUID', { type: 'intArray', items: uuidToInts(uuid).map(int) }]]);
  if (hangs) {
    // The game reads the block that it hangs in from these, and logs an error if that is far from `Pos`.
    own.set('Pos', { type: 'list', items: [x, y, z].map((value) => ({ type: 'double', value })) });
    if (dialect.escapeControls) own.set('block_pos', { type: 'intArray', items: [cell.x, cell.y, cell.z].map(int) });
    else own.set('TileX', int(cell.x)).set('TileY', int(cell.y)).set('TileZ', int(cell.z));
  }
  const summon = (entries: Map<string, Tag>): Command => ({
    text: `summon ${entity.id} ${[x, y, z].map((value) => value.toFixed(5)).join(' ')} ${printSnbt({ type: 'compound', entries }, dialect)}`,
    expected: /^Summoned new/,
    blocks: 0,
  });
  // As much as fits, the shortest first, since where it hangs and how it is found must be there from the start.
  const rest: CompoundTag = { type: 'compound', entries: new Map() };
  const sizeOf = ([key, value]: [string, Tag]): number => (key === 'Tags' ? 0 : printSnbt(value).length);
  for (const [key, value] of [...entity.data.entries].sort((a, b) => sizeOf(a) - sizeOf(b))) {
    const { text } = summon(new Map([...own, [key, value]]));
    (commandBytes(text) <= dialect.maxBytes && !text.includes('\n') ? own : rest.entries).set(key, value);
  }
  return [summon(own), ...(rest.entries.size > 0 ? stagedData(rest, [`entity ${uuid}`], dialect) : [])];
}
