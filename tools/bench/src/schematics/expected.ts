import { readLegacyIds } from '@lodewright/game-data';
import { Schematic } from 'nucleation';
import nbt from 'prismarine-nbt';

// What a file holds, by readers that are not ours: Nucleation, and prismarine-nbt for the formats that it does not open.
// MCEdit's numbers are looked up in the table that the product uses too.

type Place = [x: number, y: number, z: number];

export interface Expected {
  dataVersion: number;
  size: Place;
  blocks: { at: Place; name: string; properties: Record<string, string> }[];
  /** By item. */
  containers: { at: Place; items: Map<string, number> }[];
  signs: { at: Place; lines: string[] }[];
  /** The types of its item frames, paintings and stands that lie within its box. */
  decorations: string[];
}

interface Item {
  id: string;
  Count?: number;
  count?: number;
}

interface Data {
  Pos?: Place;
  Data?: Data;
  Items?: Item[];
  front_text?: { messages: string[] };
  [field: string]: unknown;
}

interface File {
  Schematic?: File;
  DataVersion?: number;
  MinecraftDataVersion?: number;
  Version?: number;
  Width: number;
  Height: number;
  Length: number;
  Palette?: Record<string, number>;
  BlockData?: number[];
  BlockEntities?: Data[];
  TileEntities?: Data[];
  Blocks?: number[] & { BlockEntities?: Data[] };
  Data?: number[];
  Entities?: { Id?: string }[];
  Regions?: Record<string, { TileEntities: (Data & Record<'x' | 'y' | 'z', number>)[] }>;
  size?: Place;
  palette?: { Name: string; Properties?: Record<string, string> }[];
  blocks?: { pos: Place; state: number; nbt?: Data }[];
}

function blocksOf(bytes: Buffer, file: File): Pick<Expected, 'size' | 'blocks'> {
  const { size, palette = [], blocks = [], Width, Height, Length, Palette = {}, BlockData } = file;
  const placeOf = (cell: number): Place => [
    cell % Width,
    Math.floor(cell / Width / Length),
    Math.floor(cell / Width) % Length,
  ];
  if (size) {
    const states = palette.map(({ Name: name, Properties: properties = {} }) => ({ name, properties }));
    return { size, blocks: blocks.flatMap(({ pos, state }) => (states[state] ? [{ at: pos, ...states[state] }] : [])) };
  }
  if (BlockData && file.Version === undefined) {
    const texts = new Map(Object.entries(Palette).map(([text, index]) => [index, text]));
    // A negative byte is the low seven bits of an index whose next byte has the rest.
    const indices = BlockData.flatMap((byte, at) => {
      const before = BlockData[at - 1] ?? 0;
      return byte < 0 ? [] : [before < 0 ? byte * 128 + before + 128 : byte];
    });
    const cells = indices.map((index, cell) => {
      const [name = '', ...pairs] = (texts.get(index) ?? '').split(/[[\],]/).filter(Boolean);
      return {
        at: placeOf(cell),
        name,
        properties: Object.fromEntries(pairs.map((pair) => pair.split('=') as [string, string])),
      };
    });
    return { size: [Width, Height, Length], blocks: cells };
  }
  if (Array.isArray(file.Blocks)) {
    const { blocks: names } = readLegacyIds();
    const cells = file.Blocks.map((id, cell) => {
      const [name = ''] = (names[`${id & 255}:${file.Data?.[cell]}`] ?? names[`${id & 255}:0`] ?? '').split('[');
      return { at: placeOf(cell), name: name.replace(':stone_slab', ':smooth_stone_slab'), properties: {} };
    });
    return { size: [Width, Height, Length], blocks: cells };
  }
  const schematic = Schematic.fromData([...bytes]);
  const { x, y, z } = schematic.dimensions();
  const found = JSON.parse(schematic.getNonAirBlocksJson()) as (Record<'x' | 'y' | 'z', number> & {
    name: string;
    properties: [string, string][];
  })[];
  return {
    size: [x, y, z],
    blocks: found.map(({ x, y, z, name, properties }) => ({
      at: [x, y, z],
      name,
      properties: Object.fromEntries(properties),
    })),
  };
}

function plainText(component: unknown): string {
  if (typeof component === 'string') return component;
  const { text = '', extra = [] } = component as { text?: string; extra?: unknown[] };
  return text + extra.map(plainText).join('');
}

export async function expectedOf(bytes: Buffer): Promise<Expected> {
  const root = nbt.simplify((await nbt.parse(bytes, 'big')).parsed) as File;
  const file = root.Schematic ?? root;
  const { size, blocks } = blocksOf(bytes, file);
  const stored = [
    ...(file.BlockEntities ?? file.TileEntities ?? file.Blocks?.BlockEntities ?? []).map((each) => ({
      at: each.Pos,
      data: each.Data ?? each,
    })),
    ...(file.blocks ?? []).map(({ pos, nbt }) => ({ at: pos, data: nbt })),
    ...Object.values(file.Regions ?? {}).flatMap(({ TileEntities }) =>
      TileEntities.map((data) => ({ at: [data.x, data.y, data.z] as Place, data })),
    ),
  ].flatMap(({ at, data }) =>
    at && data && at.every((value, axis) => value < (size[axis] ?? 0)) ? [{ at, data }] : [],
  );
  return {
    dataVersion: file.DataVersion ?? file.MinecraftDataVersion ?? 0,
    size,
    blocks: blocks.filter(({ name }) => !/:(?:(?:cave_|void_)?air|structure_void)$/.test(name)),
    containers: stored.flatMap(({ at, data }) => {
      const items = new Map<string, number>();
      for (const { id, Count, count } of [
        ...(data.Items ?? []),
        ...([data.Book, data.RecordItem].filter(Boolean) as Item[]),
      ])
        items.set(id, (items.get(id) ?? 0) + (Count ?? count ?? 1));
      return items.size > 0 ? [{ at, items }] : [];
    }),
    signs: stored.flatMap(({ at, data }) => {
      const lines =
        data.front_text?.messages ??
        (data.Text1 === undefined ? undefined : [1, 2, 3, 4].map((line) => data[`Text${line}`] as string));
      return lines ? [{ at, lines: lines.map((line) => plainText(JSON.parse(line))) }] : [];
    }),
    decorations: (file.Entities ?? []).flatMap(
      ({ Id = '' }) => /^minecraft:(\w*item_frame|painting|armor_stand)$/.exec(Id)?.[1] ?? [],
    ),
  };
}
