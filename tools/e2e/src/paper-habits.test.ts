import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { bukkitRcon } from './rig/bukkit-rcon.ts';
import { GameServer } from './rig/game-server.ts';
import { Player } from './rig/player.ts';
import { Stack } from './rig/stack.ts';
import { until } from './rig/until.ts';

const SPACED = 'a  b   c';

describe.each(['1.21.4', '1.21.11'])('behind an RCON that joins runs of spaces, on Minecraft %s', (version) => {
  let game, bukkit, stack, steve;
  const text = (words) => (version === '1.21.11' ? JSON.stringify(words) : `'${JSON.stringify(words)}'`);
  const run = (command) => stack.tool('run_console_command', { command });
  /** Text that is stored as JSON may keep the escape, which a client reads as a space. */
  const stored = async (holder) => (await game.console(`data get ${holder}`)).replaceAll('\\\\u0020', ' ');

  beforeAll(async () => {
    game = await GameServer.start(['--version', version, '--world', 'flat', '--operators', 'Steve']);
    bukkit = await bukkitRcon(game.rconPort);
    const server = { directory: game.directory, rcon: { port: bukkit.port }, bot: { enabled: false } };
    stack = await Stack.start({ servers: { default: { ...server, 'trust-offline-names': true } } });
    steve = await Player.join('Steve', game.port, version);
    await until('RCON', async () => (await stack.link('rcon'))?.state === 'connected');
  });
  afterAll(async () => {
    steve?.bot.end();
    await stack?.stop();
    bukkit?.proxy.close();
    await game?.stop();
  });

  it('loses them in a command that has no way to spell them', async () => {
    await run(`say ${SPACED}`);
    expect(await steve.sees('[Rcon] a')).toBe('[Rcon] a b c');
  });

  it('keeps them in a message, however long', async () => {
    await stack.tool('broadcast_message', { message: `${SPACED}!` });
    await run(`tellraw Steve {"text":"told ${SPACED}"}`);
    await stack.tool('broadcast_message', { message: `(${' '.repeat(600)})` });
    expect(await steve.sees('c!')).toContain(SPACED);
    expect(await steve.sees('told')).toBe(`told ${SPACED}`);
    expect(await steve.sees(')')).toMatch(/ {2}\)$/);
  });

  it('keeps them in the names of items and mobs, and in books', async () => {
    const book = `written_book_content={title:"T",author:"A",pages:[${text(`page ${SPACED}`)}]}`;
    await run(`give Steve written_book[custom_name=${text(`name ${SPACED}`)},${book}]`);
    await run(`summon pig 3 -60 3 {NoAI:1b,Tags:["named"],CustomName:${text(SPACED)}}`);
    const held = await stored('entity Steve Inventory');
    expect([held.includes(`name ${SPACED}`), held.includes(`page ${SPACED}`)]).toEqual([true, true]);
    expect(await stored('entity @e[tag=named,limit=1] CustomName')).toContain(SPACED);
  });

  it('keeps them on a sign that is built', async () => {
    const block = `oak_sign{front_text:{messages:[${[SPACED, '', '', ''].map(text).join()}]}}`;
    const at = { x: 5, y: -60, z: 5 };
    expect(await stack.tool('fill_blocks', { from: at, to: at, block })).toMatchObject({ status: 'done' });
    expect(await stored('block 5 -60 5 front_text.messages[0]')).toContain(SPACED);
  });

  it("hears a chat line with the world's name before it, as a claim to confirm", async () => {
    const line = '[10:00:00] [Async Chat Thread - #0/INFO]: [world]<Steve> !agent build a hut\n';
    appendFileSync(join(game.directory, 'logs/latest.log'), line);
    expect(await steve.button('build a hut')).toMatch(/^\/trigger lw_ok set \d+$/);
    expect((await stack.rest('GET', '/v1/runs')).body.items).toEqual([]);
  });
});
