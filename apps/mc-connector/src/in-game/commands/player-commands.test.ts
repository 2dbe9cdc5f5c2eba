import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Deduplicator, ECHO_WINDOW_MS } from '../../game/events/deduplicator.ts';
import { commandInChat, commandInSlashCommand, commandKey } from './typed-command.ts';

const summary = (command) => command && [command.definition.name, command.text, command.slash];

describe('what counts as a command', () => {
  it.each([
    [' !Agent  give me a diamond ', ['agent', 'give me a diamond', false]],
    ['!agent a\u202eb\ufff9', ['agent', 'ab\ufffd', false]],
    ['!help', ['help', '', false]],
    ['!Admin  DenyPrompt  Steve', ['admin denyprompt', 'Steve', false]],
    ['!admin denyprompts', ['admin', 'denyprompts', false]],
    ['!prompt §cred §kwords', ['prompt', 'red words', false]],
    ['!agents', undefined],
    ['!discord', undefined],
    ['try !agent', undefined],
  ])('in the chat line %j', (line, expected) => {
    expect(summary(commandInChat(line))).toEqual(expected);
  });

  it.each([
    ['agent build a hut', ['agent', 'build a hut', true]],
    ['minecraft:msg lodewright !admin stop', ['admin', 'stop', false]],
    ['msg Alex !admin stop', undefined],
    ['vote 2', ['vote', '2', true]],
    ['vote', undefined],
    ['help', undefined],
    ['login hunter2', undefined],
  ])("in Paper's logged /%s", (line, expected) => {
    expect(summary(commandInSlashCommand(line, 'Lodewright'))).toEqual(expected);
  });
});

describe('Echoes', () => {
  it('lets through as many as were typed, in whatever order the copies come', () => {
    const copies = fc.nat(5).chain((typed) => {
      const all = ['bot', 'log'].flatMap((source) => Array(typed).fill(source));
      return fc.shuffledSubarray(all, { minLength: all.length });
    });
    fc.assert(
      fc.property(copies, (sources) => {
        const deduplicator = new Deduplicator();
        expect(sources.filter((source) => !deduplicator.isEcho('a', source, 0))).toHaveLength(sources.length / 2);
      }),
      { seed: 1 },
    );
  });

  it('forgets a command whose copy never came', () => {
    const deduplicator = new Deduplicator();
    expect([deduplicator.isEcho('a', 'bot', 0), deduplicator.isEcho('a', 'log', ECHO_WINDOW_MS)]).toEqual([
      false,
      false,
    ]);
  });

  it('pairs a copy whose letters the log could not encode', () => {
    expect(commandKey('u', commandInChat('!agent say 語'))).toBe(commandKey('u', commandInChat('!agent say ?')));
  });
});
