/** prismarine-chunk's 16-block cube, which its types leave out. With neither `value` nor `palette` it holds states directly. */
export interface Section {
  solidBlockCount: number;
  data: {
    value?: number;
    palette?: number[];
    data?: { data: Uint32Array; bitsPerValue: number };
    get(index: number): number;
  };
}

const SECTION_VOLUME = 4_096;

/** Calls `visit` with the index and state of each wanted block. A section's palette mostly shows that it has none. */
export function eachInSection(
  { data: blocks }: Section,
  isWanted: (state: number) => boolean,
  visit: (index: number, state: number) => void,
): void {
  const { palette, value, data: bits } = blocks;
  if (value !== undefined ? !isWanted(value) : palette && !palette.some(isWanted)) return;
  if (!palette || bits?.bitsPerValue !== 4) {
    for (let index = 0; index < SECTION_VOLUME; index++) {
      const state = blocks.get(index);
      if (isWanted(state)) visit(index, state);
    }
    return;
  }
  // Most sections have eight blocks to a word, and all eight are tested at once: a match makes a zero nibble.
  const words = bits.data;
  palette.forEach((state, entry) => {
    if (!isWanted(state)) return;
    const pattern = Math.imul(entry, 0x11111111);
    for (let at = 0; at < words.length; at++) {
      const word = (words[at] ?? 0) ^ pattern;
      if (((word - 0x11111111) & ~word & 0x88888888) === 0) continue;
      for (let nibble = 0; nibble < 8; nibble++)
        if (((word >>> (nibble * 4)) & 15) === 0) visit(at * 8 + nibble, state);
    }
  });
}
