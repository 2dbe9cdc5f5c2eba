import { Dialect } from '@lodewright/e2e/dialect';
import type { Player } from '@lodewright/e2e/player';
import { Stack } from '@lodewright/e2e/stack';
import { until } from '@lodewright/e2e/until';
import { savedDataVersionOf } from '@lodewright/game-data';
import { itemsOf, numberOf, parseSnbt, stringOf, tagAt } from '@lodewright/minecraft';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Vec3 } from 'vec3';
import { type Figure, noneOf, type Scale } from '../figure.ts';
import { type Expected, expectedOf } from './expected.ts';

const VERSIONS = ['1.20.1', '1.21.4', '1.21.11'];
const TIMED = 'quarry.litematic';
const GROUND = -60;
const APART = 320;
/** Water moves a block in five ticks, and sand begins to fall after two. */
const QUIET_TICKS = 15;
/** How long a paste's water has to do harm, and how long what ran out of the box has to drain from as high as it fell. */
const [FLOWING_TICKS, DRAINING_TICKS] = [200, 6_000];
/** What a block may be called on a server, beside its name in the file. */
const RENAMED: Record<string, string> = {
  grass: 'short_grass',
  short_grass: 'grass',
  chain: 'iron_chain',
  grass_path: 'dirt_path',
  cauldron: 'water_cauldron',
};
/** These change by themselves, or are changed so that a build lasts. */
const LIVING_STATES = ['persistent', 'distance', 'level'];
const FORBIDDEN = /jigsaw|command_block|structure_block/;
const LEFT_BEHIND = /^(?:item|\w*item_frame|painting|armor_stand|falling_block)$/;

interface Paste {
  stack: Stack;
  player: Player;
  origin: Vec3;
  expected: Expected;
}

interface SharedFile {
  file: string;
  bytes: Buffer;
  expected: Expected;
}

interface Built {
  id: string;
  status: string;
  detail?: string;
  leftOut?: { what: string; count: number }[];
}

async function ended(stack: Stack, started: Record<string, unknown>): Promise<Built> {
  let edit = started as unknown as Built;
  while (edit.status === 'running')
    edit = {
      ...edit,
      ...((await stack.tool('edit_status', { editId: edit.id, waitSeconds: 50 })).edits as Built[])[0],
    };
  return edit;
}

/** Until no block has changed for a while by the server's clock, or `mostTicks` have passed, and the client has been sent it all. */
async function settle({ stack, player: { bot }, origin }: Paste, mostTicks: number): Promise<void> {
  const clock = async (): Promise<number> => Number(/\d+/.exec(await stack.console('time query gametime'))?.[0]);
  let hasChanged = false;
  const note = (): void => void (hasChanged = true);
  bot.on('blockUpdate', note);
  const start = await clock();
  for (let [now, changedAt] = [start, start]; now - changedAt < QUIET_TICKS && now - start < mostTicks;) {
    await sleep(200);
    now = await clock();
    if (hasChanged) [changedAt, hasChanged] = [now, false];
  }
  bot.off('blockUpdate', note);
  const marker = origin.offset(0, 200, 0);
  for (const block of ['sponge', 'air']) {
    await stack.console(`setblock ${marker.toArray().join(' ')} ${block}`);
    await until('the client to catch up', () => bot.blockAt(marker)?.name === block, 120_000);
  }
}

function blockFaults({ player: { bot }, origin, expected }: Paste, built: Built): string[] {
  const listed = (built.leftOut ?? []).map(({ what }) => what);
  // Where Litematica's regions overlap, either one's block will do.
  const byPlace = new Map<string, Expected['blocks']>();
  for (const block of expected.blocks) byPlace.set(block.at.join(), [...(byPlace.get(block.at.join()) ?? []), block]);
  return [...byPlace.values()].flatMap((choices) => {
    // Running water is worked out anew from its springs, and the practice server lets none run out of a waterlogged block.
    if (choices.some(({ name, properties: { level = '0' } }) => name === 'minecraft:water' && level !== '0')) return [];
    const faults = choices.map(({ at, name: id, properties }) => {
      const name = id.replace('minecraft:', '');
      const names = [name, RENAMED[name] ?? name].filter((each) => each in bot.registry.blocksByName);
      const block = bot.blockAt(origin.offset(...at));
      if (names.length === 0 || FORBIDDEN.test(name))
        return listed.includes(id) ? undefined : `${name} is left out in silence`;
      // A file may hold an open spring beside a vine, which its water reaches some ticks later.
      if (name === 'vine' && block?.name === 'water' && block.metadata > 0) return undefined;
      if (!block || !names.includes(block.name)) return `${name} is ${block?.name}`;
      const actual = block.getProperties();
      const wrong = Object.entries(expected.dataVersion === 0 ? {} : properties).find(
        ([key, value]) => key in actual && !LIVING_STATES.includes(key) && String(actual[key]) !== value,
      );
      return wrong && `${name} has another ${wrong[0]}`;
    });
    return faults.includes(undefined) ? [] : (faults[0] ?? []);
  });
}

/** The client opens what the practice server has a window for. The console reads the rest. */
async function itemsAt({ stack, player: { bot } }: Paste, at: Vec3): Promise<[id: string, count: number][]> {
  const block = bot.blockAt(at);
  if (block?.name === 'barrel') {
    if (bot.entity.position.distanceTo(at) > 4) {
      await stack.console(`tp ${bot.username} ${at.x + 0.5} ${at.y} ${at.z + 0.5}`);
      await until('the client to be there', () => bot.entity.position.distanceTo(at) < 3);
    }
    // Or it would turn its head at a player's pace.
    await bot.lookAt(at.offset(0.5, 0.5, 0.5), true);
    const window = await bot.openContainer(block);
    const items = window.containerItems().map(({ name, count }): [string, number] => [`minecraft:${name}`, count]);
    await window.close();
    return items;
  }
  const reply = await stack.console(`data get block ${at.toArray().join(' ')}`);
  const data = parseSnbt(reply.slice(reply.indexOf('{')));
  return [...itemsOf(tagAt(data, 'Items')), ...['Book', 'RecordItem'].flatMap((key) => tagAt(data, key) ?? [])].map(
    (item) => [stringOf(tagAt(item, 'id')) ?? '', numberOf(tagAt(item, 'count') ?? tagAt(item, 'Count')) ?? 1],
  );
}

async function contentFaults(paste: Paste): Promise<{ faults: string[]; items: number }> {
  const {
    player: { bot },
    origin,
    expected,
  } = paste;
  const faults = expected.signs.flatMap(({ at, lines }) => {
    const [front = ''] = bot.blockAt(origin.offset(...at))?.getSignText?.() ?? [];
    return front.trimEnd() === lines.join('\n').trimEnd() ? [] : ['a sign reads otherwise'];
  });
  const seen = Object.values(bot.entities).flatMap(({ name = '' }) => (LEFT_BEHIND.test(name) ? [name] : []));
  if (seen.sort().join() !== expected.decorations.sort().join())
    faults.push(`it shows the entities ${[...new Set(seen)].join()}`);
  let items = 0;
  for (const container of expected.containers) {
    if (bot.blockAt(origin.offset(...container.at))?.name === 'air') continue;
    const found = await itemsAt(paste, origin.offset(...container.at));
    for (const [id, count] of container.items) {
      const arrived = found.reduce((sum, [each, number]) => sum + (each === id ? number : 0), 0);
      items += arrived;
      if (arrived !== count) faults.push(`a container has ${arrived} of ${count} ${id}`);
    }
  }
  return { faults, items };
}

function leftovers({ player: { bot }, origin, expected: { size } }: Paste): string[] {
  const left = Object.values(bot.entities).flatMap((entity) =>
    LEFT_BEHIND.test(entity.name ?? '') ? [`the entity ${entity.getDroppedItem()?.name ?? entity.name}`] : [],
  );
  const [air, grass] = ['air', 'grass_block'].map((name) => bot.registry.blocksByName[name]?.defaultState);
  const at = origin.clone();
  for (at.y = GROUND - 1; at.y <= GROUND + size[1]; at.y++)
    for (at.z = origin.z - 9; at.z < origin.z + size[2] + 9; at.z++)
      for (at.x = origin.x - 9; at.x < origin.x + size[0] + 9; at.x++)
        if (bot.world.getBlockStateId(at) !== (at.y < GROUND ? grass : air))
          left.push(bot.blockAt(at)?.name ?? 'unseen');
  return left.map((name) => `undo leaves ${name}`);
}

async function pasteAll(files: SharedFile[], version: string): Promise<Figure[]> {
  const figures: Figure[] = [];
  const stack = await Stack.start({ practice: { version }, servers: { default: { bot: { enabled: false } } } });
  try {
    const player = await stack.join('Steve');
    await new Dialect(stack).setRule('randomTickSpeed', 0);
    await stack.console('gamemode creative Steve');
    player.bot.creative.startFlying();
    const faults: string[] = [];
    const totals = { blocks: 0, items: 0, signs: 0 };
    for (const [index, { file, bytes, expected }] of files.entries()) {
      const origin = new Vec3(index * APART, GROUND, 0);
      const paste = { stack, player, origin, expected };
      const watch = async (): Promise<void> => {
        const [x, y, z] = expected.size;
        await stack.console(`tp Steve ${origin.x + x / 2} ${GROUND + y + 8} ${z / 2}`);
        const corners = [-9, x + 9].flatMap((dx) => [-9, z + 9].map((dz) => origin.offset(dx, 0, dz)));
        await until('the land', () => corners.every((corner) => player.bot.blockAt(corner)));
      };
      await watch();
      await stack.upload(file, bytes);
      const start = performance.now();
      const built = await ended(
        stack,
        await stack.tool('build_structure', { file, origin: { ...origin }, waitSeconds: 50 }),
      );
      if (file === TIMED)
        figures.push({
          name: `${TIMED} from file to world, on ${version}`,
          value: performance.now() - start,
          unit: 'ms',
        });
      if (built.status !== 'done') {
        faults.push(`${file}: ${JSON.stringify(built)}`);
        continue;
      }
      await settle(paste, FLOWING_TICKS);
      const found = blockFaults(paste, built);
      totals.blocks += expected.blocks.length;
      if (expected.dataVersion <= savedDataVersionOf(version)) {
        const contents = await contentFaults(paste);
        found.push(...contents.faults);
        totals.items += contents.items;
        totals.signs += expected.signs.length;
      }
      await watch();
      const undone = await ended(stack, await stack.tool('undo', { editId: built.id, waitSeconds: 50 }));
      await settle(paste, DRAINING_TICKS);
      found.push(...(undone.status === 'done' ? leftovers(paste) : [`undo: ${JSON.stringify(undone)}`]));
      if (process.env.PROGRESS)
        console.error(
          version,
          file,
          Math.round(performance.now() - start),
          'ms',
          noneOf('', found).map(({ name, value }) => `${value}${name}`),
        );
      faults.push(...found.map((fault) => `${file}: ${fault}`));
    }
    const what = `${files.length} files, ${totals.blocks} blocks, ${totals.items} items, ${totals.signs} signs`;
    figures.push(...noneOf(`Faults on ${version} (${what})`, faults));
  } finally {
    await stack.stop();
  }
  return figures;
}

/** The versions take turns, of those that can hold all of the file's items. */
function versionFor({ expected }: SharedFile, turn: number, versions: string[]): string | undefined {
  const fitting = versions.filter((version) => expected.dataVersion <= savedDataVersionOf(version));
  return fitting[turn % fitting.length] ?? versions.at(-1);
}

/**
 * Uploads each file of the folder `SCHEMATICS`, pastes it by its name, and compares what a second client sees with the
 * file. With `quick` each file is pasted on one version only.
 */
export async function benchSchematics({ quick }: Scale): Promise<Figure[]> {
  const folder = process.env.SCHEMATICS;
  if (!folder) return [{ name: 'Set SCHEMATICS to a folder of schematics to paste', value: 0, unit: 'files' }];
  const versions = process.env.VERSIONS?.split(',') ?? VERSIONS;
  const wanted = new RegExp(process.env.FILES ?? '');
  const files: SharedFile[] = [];
  for (const file of readdirSync(folder).sort()) {
    if (!/\.(?:schem|schematic|litematic|nbt)$/.test(file) || !wanted.test(file)) continue;
    const bytes = readFileSync(join(folder, file));
    files.push({ file, bytes, expected: await expectedOf(bytes) });
  }
  if (files.length === 0) throw new Error(`${folder} has no schematic to paste.`);
  const figures: Figure[] = [];
  for (const version of versions) {
    const share = files.filter((file, turn) => !quick || versionFor(file, turn, versions) === version);
    if (share.length > 0) figures.push(...(await pasteAll(share, version)));
  }
  return figures;
}
