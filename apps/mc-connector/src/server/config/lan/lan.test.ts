import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { announcedPort } from './announcement.ts';
import { LanWorlds, SILENCE_MS } from './lan-worlds.ts';

const seeded = { seed: 4445, numRuns: 500 };
const marks = fc.constantFrom('[MOTD]', '[/MOTD]', '[AD]', '[/AD]', '22', '0', '99999', '\n', 'é', 'evil.example:');
const jumble = fc.array(marks, { maxLength: 12 }).map((parts) => parts.join(''));
const portIn = (text) => announcedPort(Buffer.from(text));

describe('an announcement', () => {
  it('gives its port, whatever the world is called', () => {
    fc.assert(
      fc.property(jumble, fc.integer({ min: 1, max: 65_535 }), (name, port) => {
        expect(portIn(`[MOTD]${name}[/MOTD][AD]${port}[/AD]`)).toBe(port);
      }),
      seeded,
    );
  });

  it('gives no port but one that stands at its end', () => {
    fc.assert(
      fc.property(
        fc.oneof(
          fc.uint8Array(),
          jumble,
          jumble.map((text) => `[MOTD][/MOTD][AD]${text}[/AD]`),
        ),
        (bytes) => {
          const port = portIn(bytes);
          const isAtEnd = new RegExp(String.raw`\[AD\]0*${port}\[/AD\]$`).test(Buffer.from(bytes).toString());
          expect(port === undefined || (isAtEnd && port > 0 && port < 65_536)).toBe(true);
        },
      ),
      seeded,
    );
  });

  it.each(['0', '65536', '-1', '1e3', 'evil.example:25565', ''])('with the address %j is none', (address) => {
    expect(portIn(`[MOTD]A[/MOTD][AD]${address}[/AD]`)).toBeUndefined();
  });

  it('is none if it is longer than the game reads', () => {
    expect(portIn(`[MOTD]${'a'.repeat(1_024)}[/MOTD][AD]5[/AD]`)).toBeUndefined();
  });
});

describe('the world that is joined', () => {
  const here = { wanted: ['127.0.0.1'], own: ['192.0.2.1'] };

  it("is this machine's, over loopback, and no stranger's", () => {
    const worlds = new LanWorlds();
    worlds.hear({ host: '192.0.2.9', port: 1 }, here, 0);
    expect([worlds.open(0), worlds.stranger]).toEqual([undefined, '192.0.2.9']);
    worlds.hear({ host: '192.0.2.1', port: 2 }, here, 0);
    expect(worlds.open(0)).toEqual({ host: '127.0.0.1', port: 2 });
  });

  it('is only that of the machine which is named', () => {
    const worlds = new LanWorlds();
    for (const host of ['127.0.0.1', '192.0.2.8', '192.0.2.9'])
      worlds.hear({ host, port: 1 }, { ...here, wanted: ['192.0.2.9'] }, 0);
    expect(worlds.open(0)).toEqual({ host: '192.0.2.9', port: 1 });
  });

  it('changes only once the first has fallen silent', () => {
    const worlds = new LanWorlds();
    const hear = (port, now) => worlds.hear({ host: '127.0.0.1', port }, here, now);
    expect([hear(1, 0), hear(2, 1), hear(1, 2), hear(2, 2 + SILENCE_MS)]).toEqual(['new', 'ignored', 'same', 'new']);
  });
});
