import { Failure } from '@lodewright/contracts';
import { expect, it } from 'vitest';
import { Channel } from './channel.ts';

/** The caller's end. As between processes, each packet crosses as JSON. */
function connect(methods) {
  const caller = new Channel((packet) => callee.receive(JSON.parse(JSON.stringify(packet))), {});
  const callee = new Channel((packet) => caller.receive(JSON.parse(JSON.stringify(packet))), methods);
  return caller;
}

it('holds calls until the other side is ready, and keeps their order', async () => {
  let ready;
  const channel = connect(new Promise((resolve) => (ready = resolve)));
  channel.tell('push', 'first');
  const length = channel.ask('push', 'second');
  const list = [];
  ready(list);
  expect([await length, list]).toEqual([2, ['first', 'second']]);
});

it('carries a failure with its code, and any other error with its stack', async () => {
  const channel = connect({ dig: () => Promise.reject(new Failure('no_tool', 'Get one.')), slip: () => null.x });
  await expect(channel.ask('dig')).rejects.toStrictEqual(new Failure('no_tool', 'Get one.'));
  await expect(channel.ask('slip')).rejects.toMatchObject({ stack: expect.stringContaining('TypeError') });
});

it('fails the calls that wait, and all later ones, with the reason that it closed for', async () => {
  const channel = connect({ wait: () => new Promise(() => undefined) });
  const [waiting, reason] = [channel.ask('wait'), new Failure('bot_left', 'It left.')];
  channel.close(reason);
  channel.tell('wait');
  await expect(waiting).rejects.toBe(reason);
  await expect(channel.ask('wait')).rejects.toBe(reason);
});
