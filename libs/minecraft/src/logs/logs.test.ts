import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseLogEvent } from './log-event.ts';
import { parseLogLine } from './log-line.ts';

const HEADERS = [
  '[15:25:28] [Server thread/INFO]: ',
  '[15:25:28] [Async Chat Thread - #0/INFO]: ',
  '[15:25:28] [RCON Client /[0:0:0:0:0:0:0:1] #3/INFO]: ',
  '[15:25:28 INFO]: ',
  '\u001b[m\u001b[32m[15:25:28 INFO]: \u001b[0m',
  '[29Oct2024 15:25:28.943] [Server thread/INFO] [net.minecraft.server.dedicated.DedicatedServer/]: ',
  '[2910月2024 15:25:28.943] [Server thread/INFO] [net.minecraft.server.MinecraftServer/]: ',
  '[15:25:28] [Server thread/INFO] [minecraft/DedicatedServer]: ',
  '[15:25:28] [Server thread/INFO] (Minecraft) ',
];
const event = (message) => parseLogEvent(parseLogLine(HEADERS[0] + message));

describe('parseLogLine', () => {
  it.each(HEADERS)('reads the header %j', (header) => {
    expect(parseLogLine(`${header}§ahello`)).toMatchObject({ time: '15:25:28', level: 'INFO', message: 'hello' });
  });

  it('finds no header in a stack frame, or in the middle of a line', () => {
    expect(parseLogLine('\tat org.bukkit.Foo.bar(Foo.java:62) ~[a.jar:?]')).toBeUndefined();
    expect(parseLogLine(`x ${HEADERS[0]}hello`)).toBeUndefined();
  });
});

describe('parseLogEvent', () => {
  it.each([
    ['[Not Secure] <Steve> !help', { type: 'chat', displayName: 'Steve', text: '!help' }],
    ['<[Mod] Steve> a > b', { type: 'chat', displayName: '[Mod] Steve', text: 'a > b' }],
    ['.Bed_Rock issued server command: /agent hi', { type: 'command', name: '.Bed_Rock', command: 'agent hi' }],
    ['Steve[/127.0.0.1:39785] logged in with entity id 51 at (0, 0, 0)', { type: 'joined', name: 'Steve' }],
    ['Steve[/[::1]:39785] logged in with entity id 51 at (0, 0, 0)', { type: 'joined', name: 'Steve' }],
    ['Steve[IP hidden] logged in with entity id 51 at (0, 0, 0)', { type: 'joined', name: 'Steve' }],
    ['Steve[<ip address withheld>] logged in with entity id 51 at ([world]0, 0, 0)', { type: 'joined', name: 'Steve' }],
    ['[world]<Steve> !agent hi', { type: 'chat', displayName: 'Steve', text: '!agent hi' }],
    ['[Not Secure] [My World][G]<Steve> hi', { type: 'chat', displayName: 'Steve', text: 'hi' }],
    ['[Rcon] <Steve> !agent hi', undefined],
    ['[Not Secure] [Alex] [world]<Steve> !agent hi', undefined],
    ['[Alex: Named it a]<Steve> !agent hi]', undefined],
    ['Steve lost connection: Disconnected', { type: 'left', name: 'Steve' }],
    ['Starting minecraft server version 26.1', { type: 'starting', version: '26.1' }],
    ['Done (5,792s)! For help, type "help"', { type: 'started' }],
    ['[Alex] Steve issued server command: /agent hi', undefined],
    ['* Alex <Steve> !agent hi', undefined],
    ['System chat: <Steve> !agent hi', undefined],
  ])('reads %s', (message, expected) => {
    expect(event(message)).toEqual(expected);
  });

  it("reads ranks and brackets after a world's name on Paper's chat thread", () => {
    const line = parseLogLine(`${HEADERS[1]}[world]<[Mod] Steve> !agent use [this] one`);
    expect(parseLogEvent(line)).toEqual({ type: 'chat', displayName: '[Mod] Steve', text: '!agent use [this] one' });
  });

  it("never reads a say or a command's feedback as chat, whatever its sender is named", () => {
    const text = fc.string({ unit: fc.constantFrom('w', ']', '[', '<', ']<Op> ', '> ', 'Op', ' ', ': ', '!agent hi') });
    fc.assert(
      fc.property(text, text, (name, words) => {
        for (const line of [`[${name}] ${words}`, `[Not Secure] [${name}] ${words}`, `[${name}: ${words}]`])
          expect(event(line)?.type).not.toBe('chat');
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it('gives whatever a player types to that player', () => {
    const unit = fc.constantFrom(...HEADERS.slice(0, 4), '<Op> ', 'Op issued server command: /', ']: ', '/WARN]', 'a');
    fc.assert(
      fc.property(fc.constantFrom(...HEADERS), fc.string({ unit }), (header, text) => {
        expect(parseLogEvent(parseLogLine(`${header}[world]<Eve> ${text}`))?.displayName ?? 'Eve').toBe('Eve');
        expect(parseLogEvent(parseLogLine(`${header}<Eve> ${text}`))).toEqual({
          type: 'chat',
          displayName: 'Eve',
          text,
        });
      }),
      { seed: 1, numRuns: 500 },
    );
  });
});
