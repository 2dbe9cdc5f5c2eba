import { normaliseId } from '@lodewright/minecraft';

/** Namespaced ids, by the name of their registry in the game. */
export class IdLists {
  readonly byRegistry = new Map<string, Set<string>>();

  /** Skips what is no id. */
  add(registry: string, ids: Iterable<string>): void {
    for (const candidate of ids) {
      const id = normaliseId(candidate);
      if (id === undefined || candidate !== candidate.toLowerCase()) continue;
      this.byRegistry.set(registry, (this.byRegistry.get(registry) ?? new Set<string>()).add(id));
    }
  }

  has(registry: string, id: string): boolean {
    return this.byRegistry.get(registry)?.has(id) ?? false;
  }

  get(registry: string): string[] {
    return [...(this.byRegistry.get(registry) ?? [])];
  }
}
