import {
  deleteSchematic,
  describeSchematic,
  drawSchematic,
  Failure,
  type InputOf,
  listSchematicFiles,
  outside,
  type OutputOf,
  plainWording,
  readSchematicPart,
  SCHEMATIC_PART_BYTES,
  type SchematicDetails,
  type SchematicFile,
  storeSchematic,
  toPage,
} from '@lodewright/contracts';
import { isAir, printPoint, type Structure, type Tag } from '@lodewright/minecraft';
import { Handles, toFailure, Tool } from '@lodewright/service';
import { listSchematics, saveStructure, type ToolInput, type ToolOutput } from '@lodewright/tools';
import { readSchematic, writeSchematic } from '@lodewright/world';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Registries } from '../../game/registries/registries.ts';
import { sum } from '../commands/sum.ts';
import { Captures } from '../designs/captures.ts';
import { asInput } from '../designs/design.ts';
import { matching, SchematicFolder } from '../designs/schematic-folder.ts';
import { ServerFit } from '../designs/server-fit.ts';
import { Painter } from '../pictures/painter.ts';
import { countsById } from '../scans/scan.ts';

const FILES_LISTED = 20;
const MATERIALS_LISTED = { tool: 10, rest: 1_000 };
const PICTURE_SIDE = 640;

const materialsOf = (structure: Structure): SchematicDetails['materials'] =>
  countsById(structure).flatMap(([block, count]) => (isAir({ id: block, properties: {} }) ? [] : [{ block, count }]));

const isCut = (tag: Tag): boolean =>
  !('value' in tag) &&
  (tag.cut === true || (tag.type === 'compound' ? [...tag.entries.values()] : tag.items).some(isCut));

/** The schematics folder, as the tools and the REST API show it. */
@Injectable()
export class SchematicTools {
  private readonly details = new LRUCache<string, SchematicDetails>({ max: 200 });
  private readonly pictures = new LRUCache<string, string>({ max: 50 });
  /** One file is open at a time, since a page of them would take too much memory together. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: SchematicFolder,
    private readonly fit: ServerFit,
    private readonly captures: Captures,
    private readonly painter: Painter,
    private readonly registries: Registries,
  ) {}

  @Tool(listSchematics)
  async list({ search }: ToolInput<typeof listSchematics>): Promise<ToolOutput<typeof listSchematics>> {
    const all = matching(await this.folder.list(), plainWording(search ?? ''));
    const files: ToolOutput<typeof listSchematics>['files'] = [];
    for (const file of all.slice(0, FILES_LISTED)) {
      try {
        const { size, blocks, materials } = await this.detailsOf(file);
        const counts = await Promise.all(
          materials
            .slice(0, MATERIALS_LISTED.tool)
            .map(async ({ block, count }) => ({ block: await this.registries.vouchFor('block', block), count })),
        );
        files.push({ file: file.name, size, blocks, counts });
      } catch (error) {
        files.push({ file: file.name, problem: toFailure(error).message });
      }
    }
    return { files, total: all.length };
  }

  @Tool(saveStructure)
  async save(input: ToolInput<typeof saveStructure>): Promise<ToolOutput<typeof saveStructure>> {
    const given = plainWording(input.file).replace(/^schematics[/\\]/, '');
    const [, stem = given, ending = 'schem'] = /^(.*)\.(schem|litematic|schematic|nbt)$/is.exec(given) ?? [];
    const extension = ending.toLowerCase();
    if (extension !== 'schem' && extension !== 'litematic')
      throw new Failure(
        'invalid_input',
        'file: it is written as Sponge or Litematica, so end its name with .schem or .litematic.',
      );
    const name = `${stem}.${extension}`;
    await this.folder.admit(name, input.overwrite);
    const { structure, isBlind } = await asInput('It', () => this.captures.of(input), 'saved');
    const bytes = await writeSchematic({ structure, dataVersion: await this.fit.dataVersion() }, extension, stem);
    const cut = structure.uses().find(({ state }) => state.data && isCut(state.data));
    const file = await this.folder.write(name, bytes, input.overwrite);
    return {
      file: input.file === plainWording(input.file) ? name : outside(name),
      bytes: file.bytes,
      size: structure.size,
      blocks: sum(materialsOf(structure).map(({ count }) => count)),
      entities: structure.entities.length,
      notes: [
        ...(isBlind ? ['The server is paused, so item frames, paintings and stands there could not be seen.'] : []),
        ...(cut
          ? [
              `The server shows only the start of a long list in the block at ${printPoint(cut.first)}, so the file lacks the rest.`,
            ]
          : []),
      ],
    };
  }

  @Handles(listSchematicFiles)
  async page({
    search,
    cursor,
    limit,
  }: InputOf<typeof listSchematicFiles>): Promise<OutputOf<typeof listSchematicFiles>> {
    const rows = [...matching(await this.folder.list(), search).entries()].slice(Number(cursor ?? 0));
    return toPage(
      rows,
      limit,
      ([index]) => index + 1,
      ([, file]) => file,
    );
  }

  @Handles(describeSchematic)
  async describe({ name }: InputOf<typeof describeSchematic>): Promise<SchematicDetails> {
    return this.detailsOf(await this.folder.named(name));
  }

  @Handles(drawSchematic)
  async draw({ name }: InputOf<typeof drawSchematic>): Promise<{ png: string }> {
    const file = await this.folder.named(name);
    const png = await this.cached(this.pictures, file, async () =>
      this.painter.draw(await this.fit.upgrade(await readSchematic(await this.folder.read(file))), {
        side: PICTURE_SIDE,
      }),
    );
    return { png };
  }

  @Handles(storeSchematic)
  async store({ id, name, overwrite }: InputOf<typeof storeSchematic>): Promise<SchematicFile> {
    const bytes = this.folder.takeSent(id);
    await this.folder.admit(name, overwrite);
    await this.inTurn(() => readSchematic(bytes));
    return this.folder.write(name, bytes, overwrite);
  }

  @Handles(readSchematicPart)
  async readPart({ name, index }: InputOf<typeof readSchematicPart>): Promise<OutputOf<typeof readSchematicPart>> {
    const file = await this.folder.named(name);
    const bytes = await this.folder.read(file);
    return { file, base64: bytes.toString('base64', index * SCHEMATIC_PART_BYTES, (index + 1) * SCHEMATIC_PART_BYTES) };
  }

  @Handles(deleteSchematic)
  async remove({ name }: InputOf<typeof deleteSchematic>): Promise<Record<string, never>> {
    await this.folder.remove(await this.folder.named(name));
    return {};
  }

  private detailsOf(file: SchematicFile): Promise<SchematicDetails> {
    return this.cached(this.details, file, async () => {
      const schematic = await readSchematic(await this.folder.read(file));
      const structure = await this.fit.admit(await this.fit.upgrade(schematic), schematic.losses);
      const materials = materialsOf(structure);
      const { leftOut } = await this.fit.report(schematic.losses);
      return {
        ...file,
        format: schematic.format,
        size: structure.size,
        blocks: sum(materials.map(({ count }) => count)),
        entities: structure.entities.length,
        materials: materials.slice(0, MATERIALS_LISTED.rest),
        leftOut: leftOut.map((loss) => ({ ...loss, what: plainWording(loss.what) })),
      };
    });
  }

  private async cached<Value extends object | string>(
    cache: LRUCache<string, Value>,
    file: SchematicFile,
    make: () => Promise<Value>,
  ): Promise<Value> {
    const key = JSON.stringify([file, await this.fit.dataVersion()]);
    const value = cache.get(key) ?? (await this.inTurn(async () => cache.get(key) ?? make()));
    cache.set(key, value);
    return value;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(() => asInput('The file', work, 'read'));
    this.queue = result.catch(() => undefined);
    return result;
  }
}
