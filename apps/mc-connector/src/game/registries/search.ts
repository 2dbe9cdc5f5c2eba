const ALIASES = new Map(
  Object.entries({
    entity: 'entity_type',
    entitie: 'entity_type',
    mob: 'entity_type',
    effect: 'mob_effect',
    status_effect: 'mob_effect',
    sound: 'sound_event',
    particle: 'particle_type',
    painting: 'painting_variant',
  }),
);

/** The registry that a name such as `minecraft:item`, `Sounds` or `biome` means. */
export function findRegistry(name: string, registries: readonly string[]): string | undefined {
  const singular = name
    .trim()
    .toLowerCase()
    .replace(/^minecraft:/, '')
    .replaceAll(' ', '_')
    .replace(/s$/, '');
  const meant = ALIASES.get(singular) ?? singular;
  return registries.find((registry) => registry === meant || registry === `worldgen/${meant}`);
}

/**
 * The ids that match a filter, exact names first. `|` separates alternatives; each is words that must all appear,
 * in which `*` stands for anything. It is never made into a regular expression, so no filter can hang.
 */
export function searchIds(ids: readonly string[], filter = ''): string[] {
  // Models write patterns out of habit, and `.*` and anchors should not make them find nothing.
  const phrases = filter
    .toLowerCase()
    .replaceAll('.*', '*')
    .replace(/[\^$()]/g, '')
    .split('|')
    .map((phrase) => phrase.trim());
  const alternatives = phrases.filter(Boolean).map((phrase) => phrase.split(/\s+/).map((word) => word.split('*')));
  const matches = (id: string): boolean =>
    alternatives.some((words) =>
      // Or "craft" would match every id of the game.
      words.every((pieces) => holdsInOrder(pieces.join().includes(':') ? id : id.replace(/^minecraft:/, ''), pieces)),
    );
  const exact = new Set(phrases.map((phrase) => phrase.replace(/\s+/g, '_')).flatMap((id) => [id, `minecraft:${id}`]));
  const found = alternatives.length === 0 ? ids : ids.filter(matches);
  return found.toSorted((a, b) => Number(exact.has(b)) - Number(exact.has(a)) || (a < b ? -1 : 1));
}

function holdsInOrder(text: string, pieces: readonly string[]): boolean {
  let from = 0;
  return pieces.every((piece) => {
    const at = text.indexOf(piece, from);
    from = at + piece.length;
    return at >= 0;
  });
}
