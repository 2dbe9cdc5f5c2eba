const NAMED = new Map(
  Object.entries({
    black: 0x000000,
    dark_blue: 0x0000aa,
    dark_green: 0x00aa00,
    dark_aqua: 0x00aaaa,
    dark_red: 0xaa0000,
    dark_purple: 0xaa00aa,
    gold: 0xffaa00,
    gray: 0xaaaaaa,
    dark_gray: 0x555555,
    blue: 0x5555ff,
    green: 0x55ff55,
    aqua: 0x55ffff,
    red: 0xff5555,
    light_purple: 0xff55ff,
    yellow: 0xffff55,
    white: 0xffffff,
  }),
);

/** The colour at a position from 0 (the first character) to 1 (the last). */
export type Ramp = (position: number) => string;

/** The game's spelling of a colour, or undefined if the word is none. */
export function parseColour(word: string): string | undefined {
  const colour = word.replace(/grey$/, 'gray');
  return NAMED.has(colour) || /^#[\da-f]{6}$/.test(colour) ? colour : undefined;
}

/** `phase`, from -1 to 1, shifts the colours along the text; they turn back at either end. */
export function gradient(colours: readonly string[], phase: number): Ramp {
  const stops = colours.map((colour) => NAMED.get(colour) ?? parseInt(colour.slice(1), 16));
  return (position) => {
    const shifted = Math.abs(position + phase);
    const along = (shifted > 1 ? 2 - shifted : shifted) * (stops.length - 1);
    const [from = 0, to = from] = stops.slice(Math.floor(along));
    const share = along % 1;
    return hex([16, 8, 0].map((shift) => ((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share));
  };
}

/** `phase` is in tenths of the colour wheel. It runs from red to magenta, so that its two ends differ. */
export function rainbow(reversed: boolean, phase: number): Ramp {
  return (position) => {
    const turns = ((reversed ? 1 - position : position) * 5) / 6 + phase / 10;
    const hue = (turns - Math.floor(turns)) * 6;
    return hex(
      [5, 3, 1].map((offset) => {
        const sector = (offset + hue) % 6;
        return 255 * (1 - Math.max(0, Math.min(sector, 4 - sector, 1)));
      }),
    );
  };
}

function hex(channels: number[]): string {
  return `#${channels.map((channel) => Math.round(channel).toString(16).padStart(2, '0')).join('')}`;
}
