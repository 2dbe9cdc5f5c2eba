/** Counts by key. A key at zero is absent. */
export class Tally<Key = string> extends Map<Key, number> {
  of(key: Key): number {
    return this.get(key) ?? 0;
  }

  add(key: Key, count: number): this {
    const total = this.of(key) + count;
    if (total === 0) this.delete(key);
    else this.set(key, total);
    return this;
  }
}
