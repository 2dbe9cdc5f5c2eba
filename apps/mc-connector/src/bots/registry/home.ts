import type { Place } from '@lodewright/contracts';
import type { KeyValueStore } from '../../server/store/key-value-store.ts';

/** Where a bot lives. */
export class Home {
  constructor(
    private readonly store: KeyValueStore,
    private readonly key: () => string,
  ) {}

  get(): Promise<Place | null> {
    return this.store.get<Place>(this.key());
  }

  async set(place: Place): Promise<void> {
    await this.store.put(this.key(), place);
  }
}
