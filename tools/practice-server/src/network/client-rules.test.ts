import { once } from 'node:events';
import protocol from 'minecraft-protocol';
import { afterAll, beforeAll, describe, test } from 'vitest';
import { Playground, until } from '../testing/playground.ts';

const PACK_ID = '5f0c7a52-3c0e-4f6b-9a43-0d1c2b3a4e5f';
const [LOADED, DECLINED, ACCEPTED] = [0, 1, 3];

describe.concurrent('a server with a resource pack', () => {
  const playground = new Playground('1.21.11');
  beforeAll(() =>
    playground.start(
      `resource-pack=http://127.0.0.1/pack.zip\nresource-pack-id=${PACK_ID}\nrequire-resource-pack=true`,
    ),
  );
  afterAll(() => playground.server.remove());

  const offered = async (username) => {
    const { port, version } = playground.server;
    const client = protocol.createClient({ host: '127.0.0.1', port, version, username });
    const [{ uuid }] = await once(client, 'add_resource_pack');
    return { client, uuid, answer: (id, result) => client.write('resource_pack_receive', { uuid: id, result }) };
  };

  test('holds a client until it has answered under the id of the pack', async ({ expect }) => {
    const [wrong, right] = [await offered('Wrong'), await offered('Right')];
    expect(right.uuid).toBe(PACK_ID);
    wrong.answer('00000000-0000-0000-0000-000000000000', LOADED);
    wrong.answer(PACK_ID, ACCEPTED);
    right.answer(PACK_ID, LOADED);
    await once(right.client, 'login');
    expect(await playground.run('list')).toMatch(/online: Right$/);
    wrong.answer(PACK_ID, LOADED);
    await once(wrong.client, 'login');
    for (const { client } of [wrong, right]) client.end();
  });

  test('turns away one that declines a required pack', async ({ expect }) => {
    const { client, answer } = await offered('Unwilling');
    answer(PACK_ID, DECLINED);
    expect(JSON.stringify(await once(client, 'disconnect'))).toContain('requiredTexturePrompt');
  });
});

describe.concurrent('a client is kicked', () => {
  test('at a second position with no tick_end between, where that is asked for', async ({ expect, onTestFinished }) => {
    const playground = new Playground('1.21.4');
    onTestFinished(() => playground.server.remove());
    await playground.start('require-tick-end=true');
    await playground.server.join('Stock');
    await expect.poll(() => playground.server.log).toContain('Stock lost connection: Invalid move player packet');
  });

  test('after hanging in the air, unless it may fly', async ({ expect, onTestFinished }) => {
    const playground = new Playground('1.21.4');
    onTestFinished(() => playground.server.remove());
    await playground.start();
    const [flyer, floater] = [await playground.visit(), await playground.visit()];
    await flyer.run('gamemode creative');
    for (const visitor of [flyer, floater]) {
      visitor.bot.physicsEnabled = false;
      await visitor.run('tp @s ~ ~5 ~');
    }
    await until(() => playground.server.log.includes('Visitor2 was kicked for floating too long!'));
    expect(await playground.run('list')).toMatch(/online: Visitor1$/);
  });
});
