// Usage: node tools/scripts/check-worlds.mjs FOLDER
// Opens each world in the folder on the practice server, and fails unless it shows what the world's files hold: a client that
// flies over it gets every block and biome and sees every entity, the console finds every block entity's data, and the
// connector reads the same blocks from the server's region files. Run `npm run build` first.
import { build } from 'esbuild';
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import prismarineBlock from 'prismarine-block';
import nbt from 'prismarine-nbt';
import { chunksIn, snbtOf, unpack } from './anvil.mjs';

const ROOT = resolve(import.meta.dirname, '../..');
const VIEW = 6;
/** What the game did to these between 1.18 and 1.21.11. */
const RENAMED = { grass: 'short_grass', chain: 'iron_chain' };

const folder = process.argv[2];
const worlds = (folder && existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
  existsSync(join(folder, name, 'region')),
);
if (worlds.length === 0) {
  console.error('Give a folder that holds worlds, each with a region/: node tools/scripts/check-worlds.mjs FOLDER');
  process.exit(2);
}

// Inside the checkout, so that the bundle finds the packages.
const scratch = mkdtempSync(join(ROOT, 'dist', '.check-worlds-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
await build({
  stdin: {
    contents: `export { readChunk } from '@lodewright/world';
      export { ServerProcess } from './tools/practice-server/src/testing/server-process.ts';`,
    resolveDir: ROOT,
  },
  define: { 'import.meta.dirname': JSON.stringify(join(ROOT, 'tools/practice-server/src/testing')) },
  external: ['mineflayer', 'prismarine-nbt'],
  banner: {
    js: "import { createRequire as requireOf } from 'node:module'; const require = requireOf(import.meta.url);",
  },
  bundle: true,
  platform: 'node',
  format: 'esm',
  outfile: join(scratch, 'parts.mjs'),
});
const { readChunk, ServerProcess } = await import(pathToFileURL(join(scratch, 'parts.mjs')));

async function until(condition) {
  for (const end = Date.now() + 60_000; !condition(); await sleep(20)) if (Date.now() > end) return false;
  return true;
}

const keyOf = (x, z) => `${x},${z}`;

function readWorld(world) {
  const chunks = new Map();
  for (const tag of chunksIn(join(world, 'region'))) {
    const { xPos: x, zPos: z, Status, sections, DataVersion } = nbt.simplify(tag);
    const blockEntities = tag.value.block_entities?.value.value ?? [];
    if (/^(minecraft:)?full$/.test(Status)) chunks.set(keyOf(x, z), { x, z, sections, blockEntities, DataVersion });
  }
  const withRiders = (entity) => [entity, ...(entity.Passengers ?? []).flatMap(withRiders)];
  const entities = [...chunksIn(join(world, 'entities'))].flatMap((tag) =>
    nbt.simplify(tag).Entities.flatMap(withRiders),
  );
  return { chunks, entities };
}

class Check {
  counts = { chunks: 0, blocks: 0, 'block entities': 0, entities: 0 };
  mistakes = [];
  seenEntities = new Map();

  constructor(server, bot) {
    Object.assign(this, { server, bot, Block: prismarineBlock(bot.registry) });
  }

  expect(holds, describe) {
    if (!holds) this.mistakes.push(describe());
  }

  /** Whether a state is the saved one, in each property that the file has. */
  isSame(saved, name, properties) {
    const savedName = saved.Name.replace('minecraft:', '');
    return (
      name === (this.bot.registry.blocksByName[savedName] ? savedName : RENAMED[savedName]) &&
      Object.entries(saved.Properties ?? {}).every(([key, value]) => String(properties[key]) === value)
    );
  }

  /** `shownAt` gives a value that stands for a cell's block, and `read` its name and properties. */
  compare(where, { palette, cells }, shownAt, read) {
    const proven = [];
    for (let cell = 0; cell < 4096; cell++) {
      const [index, shown] = [cells?.[cell] ?? 0, shownAt(cell)];
      if (shown !== undefined && proven[index] === shown) continue;
      if (shown === undefined || !this.isSame(palette[index], ...read(shown)))
        return this.expect(false, () => `${where}, cell ${cell}: not ${JSON.stringify(palette[index])}`);
      proven[index] = shown;
    }
  }

  async chunk({ x, z, sections, blockEntities, DataVersion }) {
    const column = this.bot.world.getColumn(x, z);
    const filed = await readChunk(join(this.server.directory, 'world/region'), x, z, { asLoaded: (state) => state });
    for (const { Y, block_states, biomes } of sections.filter((section) => section.block_states)) {
      const [saved, where] = [unpack(block_states, 4096, 4), `section ${x} ${Y} ${z}`];
      const { data } = column.sections[Y + 4];
      const ofState = (id) => this.Block.fromStateId(id, 0);
      this.compare(
        `client, ${where}`,
        saved,
        (cell) => data.get(cell),
        (id) => [ofState(id).name, ofState(id).getProperties()],
      );
      this.compare(
        `region files, ${where}`,
        saved,
        (cell) => filed?.blockAt({ x: cell & 15, y: Y * 16 + (cell >> 8), z: (cell >> 4) & 15 }),
        ({ id, properties }) => [id.replace('minecraft:', ''), properties],
      );
      const { palette, cells } = unpack(biomes, 64, 1);
      for (let cell = 0; cell < 64; cell++) {
        const id = column.getBiome({ x: (cell & 3) * 4, y: Y * 16 + (cell >> 4) * 4, z: cell & 12 });
        const name = palette[cells?.[cell] ?? 0];
        this.expect(
          name === `minecraft:${this.bot.registry.biomes[id]?.name}`,
          () => `${where}: not the biome ${name}`,
        );
      }
      this.counts.blocks += 4096;
    }
    for (const fields of blockEntities) await this.blockEntity(fields, DataVersion);
    this.counts.chunks++;
  }

  async blockEntity(fields, dataVersion) {
    const at = ['x', 'y', 'z'].map((axis) => fields[axis].value).join(' ');
    // Items and signs of an older version are respelled, so of those only the items' ids are compared.
    const isOlder = dataVersion < this.bot.registry.version.dataVersion;
    const tests = Object.entries(fields).flatMap(([key, tag]) => {
      if (key === 'keepPacked' || (isOlder && /^(Text\d|Color|GlowingText)$/.test(key))) return [];
      if (key === 'Items')
        return tag.value.value.map(({ id, Slot }) => `Items:[${snbtOf({ type: 'compound', value: { id, Slot } })}]`);
      return [`${JSON.stringify(key)}:${snbtOf(tag)}`];
    });
    for (const test of tests) {
      const reply = await this.server.rcon.run(`execute if data block ${at} {${test}}`);
      this.expect(reply.startsWith('Test passed'), () => `block entity at ${at} lacks ${test}: ${reply}`);
    }
    this.counts['block entities']++;
  }

  async flyTo(x, y, z) {
    await this.server.rcon.run(`tp Checker ${x.toFixed(1)} ${y.toFixed(1)} ${z.toFixed(1)}`);
  }

  async blocks(chunks) {
    const left = new Map(chunks);
    const side = 2 * VIEW + 1;
    for (const { x, z } of left.values()) {
      const [midX, midZ] = [x, z].map((value) => Math.floor(value / side) * side + VIEW);
      await this.flyTo(midX * 16 + 8, 400, midZ * 16 + 8);
      for (const [key, chunk] of left) {
        if (Math.max(Math.abs(chunk.x - midX), Math.abs(chunk.z - midZ)) > VIEW) continue;
        left.delete(key);
        if (!(await until(() => this.bot.world.getColumn(chunk.x, chunk.z))))
          throw new Error(`Chunk ${key} never came`);
        await this.chunk(chunk);
        // Lets the client answer the server's keep-alive.
        await sleep(0);
      }
    }
  }

  async entities(entities) {
    for (const { id, UUID, Pos } of entities) {
      const hex = UUID.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
      if (!this.seenEntities.has(hex)) await this.flyTo(...Pos);
      await until(() => this.seenEntities.has(hex));
      const name = this.bot.registry.entities[this.seenEntities.get(hex)]?.name;
      this.expect(id === `minecraft:${name}`, () => `${id} at ${Pos} is seen as ${name}`);
      this.counts.entities++;
    }
  }
}

let mistakes = 0;
for (const name of worlds) {
  const { chunks, entities } = readWorld(join(folder, name));
  const server = new ServerProcess('');
  try {
    writeFileSync(join(server.directory, 'server.properties'), `view-distance=${VIEW}\n`);
    await server.start('--world', resolve(folder, name));
    if (!server.rcon) throw new Error(server.stderr);
    // The land must stay as it was saved. Each version knows one of the two names.
    for (const rule of ['randomTickSpeed 0', 'random_tick_speed 0', 'doMobSpawning false', 'spawn_mobs false'])
      await server.rcon.run(`gamerule ${rule}`);
    const bot = await server.join('Checker');
    const check = new Check(server, bot);
    for (const { uuid, name: type } of Object.values(bot.entities))
      check.seenEntities.set(uuid?.replaceAll('-', ''), bot.registry.entitiesByName[type]?.id);
    bot._client.on('spawn_entity', ({ objectUUID, type }) =>
      check.seenEntities.set(objectUUID.replaceAll('-', ''), type),
    );
    await server.rcon.run('gamemode spectator Checker');
    bot.physicsEnabled = false;
    await check.entities(entities);
    await check.blocks(chunks);
    bot.end();
    const counted = Object.entries(check.counts).map(([what, count]) => `${count.toLocaleString('en')} ${what}`);
    console.log(`${name} on ${server.version}: ${counted.join(', ')}; ${check.mistakes.length} mistakes`);
    for (const mistake of check.mistakes.slice(0, 20)) console.error(`  ${mistake}`);
    mistakes += check.mistakes.length + Number(chunks.size === 0);
  } finally {
    await server.remove();
  }
}
process.exit(mistakes > 0 ? 1 : 0);
