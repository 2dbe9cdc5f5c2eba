import { readGameData } from '@lodewright/game-data';
import {
  BlueprintError,
  parseBlockState,
  parseSnbt,
  printBlockState,
  printSnbt,
  Structure,
} from '@lodewright/minecraft';
import fc from 'fast-check';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Schematic } from 'nucleation';
import nbt from 'prismarine-nbt';
import { describe, expect, it } from 'vitest';
import { Blocks } from '../blocks/block-states.ts';
import { writeNbt } from '../nbt/write-nbt.ts';
import { readSchematic, writeSchematic } from './files.ts';

const at = (x, y, z) => ({ x, y, z });
const blocks = new Blocks(readGameData('1.21.11', 'blocks'));
const fileOf = (snbt) => gzipSync(writeNbt(parseSnbt(snbt)));
const cellsOf = ({ cells, palette }) =>
  [...cells].map((cell) => (cell ? printBlockState(palette[cell - 1]).replaceAll('minecraft:', '') : null));
const contentOf = (structure) => ({
  box: structure.box,
  cells: cellsOf(structure),
  entities: structure.entities.map(({ id, at, data }) => [id, at, printSnbt(data).replace(/,Tile[XYZ]:-?\d+/g, '')]),
});

const state = fc.constantFrom(...blocks.ids.filter((id) => id !== 'minecraft:structure_void')).chain((id) =>
  fc.record({
    id: fc.constant(id),
    properties: fc.record(
      Object.fromEntries(blocks.statesOf(id).map(([name, values]) => [name, fc.constantFrom(...values)])),
    ),
  }),
);
const chest = fc.string({ unit: 'binary', maxLength: 8 }).map((value) => ({
  id: 'minecraft:chest',
  properties: { facing: 'east' },
  data: {
    type: 'compound',
    entries: new Map([
      ...parseSnbt('{n:[1L,-2L],mixed:["a",{b:1.5f}],u:[I;1,2]}').entries,
      ['CustomName', { type: 'string', value }],
    ]),
  },
}));
const side = fc.integer({ min: 1, max: 9 });
const structures = fc
  .record({
    size: fc.tuple(side, side, side),
    palette: fc.array(fc.oneof(state, state, state, chest), { minLength: 1, maxLength: 300, size: 'max' }),
    step: fc.nat(50),
    facing: fc.nat(5),
  })
  .map(({ size: [x, y, z], palette, step, facing }) => {
    const structure = new Structure({ min: at(0, 0, 0), max: at(x - 1, y - 1, z - 1) });
    structure.cells.forEach((_, index) =>
      structure.set(structure.pointOf(index), palette[(index * step) % (palette.length + 1)]),
    );
    structure.entities = [
      {
        id: 'minecraft:item_frame',
        at: at(0.5, 0.5, 0.03125),
        data: parseSnbt(`{Facing:${facing}b,Rotation:[${step * 7}f,0f]}`),
      },
      {
        id: 'minecraft:painting',
        at: at(x - 0.5, 0.5, 0.5),
        data: parseSnbt(`{facing:${facing & 3}b,Rotation:[0f,0f]}`),
      },
    ];
    return structure;
  });

describe.each(['schem', 'litematic'])('a saved .%s', (extension) => {
  it('loads as it was', async () => {
    const check = async (structure) => {
      const loaded = await readSchematic(await writeSchematic({ structure, dataVersion: 4671 }, extension, 'any'));
      expect([contentOf(loaded.structure), loaded.dataVersion, loaded.losses.all]).toEqual([
        contentOf(structure),
        4671,
        [],
      ]);
    };
    await fc.assert(fc.asyncProperty(structures, check), { seed: 1, numRuns: 40 });
  });

  it('is read alike by Nucleation', async () => {
    const structure = new Structure({ min: at(5, 60, -3), max: at(12, 64, 2) });
    // Over 128, so that an index takes two bytes, and spans two longs.
    structure.cells.forEach((_, index) =>
      structure.set(structure.pointOf(index), blocks.asLoaded({ id: blocks.stateful[index], properties: {} })),
    );
    structure.set(
      at(6, 61, -1),
      parseBlockState('chest[facing=east]{Items:[{Slot:3b,id:"minecraft:diamond",count:7}]}'),
    );
    structure.entities = [{ id: 'minecraft:armor_stand', at: at(7.5, 62, 0.5), data: parseSnbt('{Small:1b}') }];
    const theirs = Schematic.fromData([...(await writeSchematic({ structure, dataVersion: 4671 }, extension, 'any'))]);
    const read = JSON.parse(theirs.getNonAirBlocksJson()).map(({ x, y, z, name, properties }) => [
      structure.indexOf(at(x + 5, y + 60, z - 3)),
      printBlockState({ id: name, properties: Object.fromEntries(properties) }),
    ]);
    expect(new Map(read)).toEqual(
      new Map(
        [...structure.cells].map((cell, index) => [
          index,
          printBlockState({ ...structure.palette[cell - 1], data: undefined }),
        ]),
      ),
    );
    expect(theirs.getBlockEntitySnbt(1, 1, 2)).toMatch(/Slot:3B,count:7,id:"minecraft:diamond"/);
    expect(JSON.parse(theirs.getEntitiesJson())).toMatchObject([
      { id: 'minecraft:armor_stand', position: [2.5, 2, 3.5] },
    ]);
  });
});

it('is changed by neither four turns nor two mirrors, and has only real states between', () => {
  const check = (structure) => {
    for (const [orientation, times] of [
      [{ rotation: 90 }, 4],
      [{ mirror: 'x' }, 2],
      [{ mirror: 'z' }, 2],
      [{ mirror: 'x', rotation: 90 }, 2],
    ]) {
      let turned = structure;
      for (let count = 0; count < times; count++) {
        turned = turned.placed(at(0, 0, 0), orientation);
        expect(turned.palette.flatMap((each) => blocks.faultOf(each) ?? [])).toEqual([]);
      }
      expect(contentOf(turned)).toEqual(contentOf(structure));
    }
  };
  fc.assert(fc.property(structures, check), { seed: 1, numRuns: 40 });
});

const ROW = 'Width:2s,Height:1s,Length:1s';
const SAMPLES = {
  'Sponge 1 with no version': `{${ROW},Palette:{stone:0,chest:1},BlockData:[B;0b,1b],TileEntities:[{Pos:[I;1,0,0],Id:"chest",Lock:"a"}]}`,
  'Sponge 2': `{Version:2,DataVersion:2586,${ROW},Palette:{stone:0,chest:1},BlockData:[B;0b,1b],BlockEntities:[{Pos:[I;1,0,0],Lock:"a"}]}`,
  'Sponge 3': `{Schematic:{Version:3,${ROW},Blocks:{Palette:{stone:0,chest:1},Data:[B;0b,1b],BlockEntities:[{Pos:[I;1,0,0],Data:{Lock:"a"}}]}}}`,
  'a structure':
    '{size:[2,1,1],palettes:[[{Name:"stone"},{Name:"chest"}]],blocks:[{pos:[0,0,0],state:0},{pos:[1,0,0],state:1,nbt:{Lock:"a"}}]}',
  'Litematica, from the far corner and under a region of air': `{Regions:{
    a:{Position:{x:8,y:3,z:0},Size:{x:-2,y:1,z:-1},BlockStatePalette:[{Name:"air"},{Name:"stone"},{Name:"chest"}],BlockStates:[L;9L],TileEntities:[{x:1,y:0,z:0,Lock:"a"}]},
    b:{Position:{x:7,y:3,z:0},Size:{x:1,y:1,z:1},BlockStatePalette:[{Name:"air"}],BlockStates:[L;0L]}}}`,
};

it.each(Object.entries(SAMPLES))('reads %s, packed or not', async (_, snbt) => {
  for (const bytes of [fileOf(snbt), gunzipSync(fileOf(snbt)), gzipSync(fileOf(snbt))])
    expect(cellsOf((await readSchematic(bytes)).structure)).toEqual(['stone', 'chest{Lock:"a"}']);
});

it("puts together what MCEdit's numbers leave apart", async () => {
  const file = fileOf(`{Width:7s,Height:2s,Length:1s,Materials:"Alpha",
    Blocks:[B;64b,-81b,26b,54b,54b,85b,-3b, 64b,-81b,-112b,0b,0b,53b,0b], Data:[B;1b,4b,0b,2b,2b,0b,0b, 8b,10b,1b,0b,0b,1b,0b],
    TileEntities:[{x:2,y:0,z:0,color:11},{x:2,y:1,z:0,SkullType:4b,Rot:3b}]}`);
  expect(cellsOf((await readSchematic(file)).structure).filter((block) => block !== 'air')).toEqual([
    'oak_door[facing=south,half=lower,hinge=left,open=false,powered=false]',
    'rose_bush[half=lower]',
    expect.stringMatching(/^blue_bed\[facing=south.*part=foot/),
    'chest[facing=north,type=left]',
    'chest[facing=north,type=right]',
    'oak_fence',
    'numbered:253',
    'oak_door[facing=south,half=upper,hinge=left,open=false,powered=false]',
    'rose_bush[half=upper]',
    'creeper_head[rotation=3]{}',
    'oak_stairs[facing=west,half=bottom]',
  ]);
});

it("finds WorldEdit's entities by their place in the world, and names one that lies outside", async () => {
  const { structure, losses } = await readSchematic(
    fileOf(`{${ROW},Metadata:{WEOffsetX:0},Offset:[I;100,64,-5],Palette:{air:0},BlockData:[B;0b,0b],
      Entities:[{Id:"minecraft:painting",Pos:[101.5d,64.5d,-4.5d]},{Id:"minecraft:pig",Pos:[9d,0d,0d]}]}`),
  );
  expect([structure.entities, losses.all]).toMatchObject([
    [{ at: at(1.5, 0.5, 0.5) }],
    [{ id: 'minecraft:pig', at: at(9, 0, 0) }],
  ]);
});

describe('a bad file', () => {
  const named = (type, ...rest) => Buffer.concat([Buffer.of(10, 0, 0, type, 0, 1, 97), ...rest]);
  const length = (count) => Buffer.from(count.toString(16).padStart(8, '0'), 'hex');

  it.each([
    ['unpacks to over 64 MB', () => gzipSync(Buffer.alloc(65 * 2 ** 20), { level: 1 })],
    ['nested over 128 deep', () => named(9, Buffer.alloc(500_000, Buffer.of(9, 0, 0, 0, 1)))],
    ['more data than is read at once', () => named(9, Buffer.of(10), length(3e6), Buffer.alloc(3e6 + 1))],
    ['cut off or damaged', () => named(9, Buffer.of(0), length(2 ** 31 - 1))],
    ['cut off or damaged', () => named(12, length(2 ** 31 - 1))],
    ['spans 65535 by 65535 by 65535', () => fileOf('{Width:-1s,Height:-1s,Length:-1s,BlockData:[B;0b]}')],
    ['do not match its size', () => fileOf('{Width:150s,Height:150s,Length:150s,BlockData:[B;0b]}')],
    ['is an archive', () => Buffer.from('PK\x03\x04')],
    ['is a web page', () => Buffer.from('\uFEFF<!DOCTYPE html>')],
    ['is no schematic', () => gzipSync(nbt.writeUncompressed(nbt.comp({ Data: nbt.comp({}) })))],
  ])('is refused as one that %s', async (message, make) => {
    await expect(readSchematic(make())).rejects.toThrow(message);
  });

  it('is read or refused in our own words, wherever it is cut or changed', async () => {
    const plain = Object.values(SAMPLES).map((snbt) => gunzipSync(fileOf(snbt)));
    const check = async (sample, changes, cut) => {
      const bytes = Buffer.from(sample);
      for (const [place, value] of changes) bytes[place % bytes.length] = value;
      await expect(readSchematic(sample.subarray(0, cut % sample.length))).rejects.toThrow(BlueprintError);
      await readSchematic(bytes).catch((error) => expect(error).toBeInstanceOf(BlueprintError));
    };
    const changes = fc.array(fc.tuple(fc.nat(), fc.oneof(fc.nat(12), fc.nat(255))), { minLength: 1, maxLength: 3 });
    await fc.assert(fc.asyncProperty(fc.constantFrom(...plain), changes, fc.nat(), check), { seed: 1, numRuns: 2_000 });
  });
});
