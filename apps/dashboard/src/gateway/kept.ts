import { useSyncExternalStore } from 'react';

/** A string that outlives the page: for all tabs, or in `sessionStorage` for one. With storage off, it lasts until a reload. */
export class Kept {
  private value: string | null = null;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly key: string,
    private readonly storage: 'localStorage' | 'sessionStorage' = 'localStorage',
  ) {
    try {
      this.value = window[storage].getItem(key);
    } catch {
      // Storage is switched off.
    }
    if (storage === 'sessionStorage') return;
    addEventListener('storage', (event) => {
      if (event.key === key || event.key === null) this.tell(event.newValue);
    });
  }

  readonly get = (): string | null => this.value;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  set(value: string | null): void {
    try {
      if (value === null) window[this.storage].removeItem(this.key);
      else window[this.storage].setItem(this.key, value);
    } catch {
      // Storage is switched off.
    }
    this.tell(value);
  }

  private tell(value: string | null): void {
    this.value = value;
    for (const listener of this.listeners) listener();
  }
}

export const useKept = (kept: Kept): string | null => useSyncExternalStore(kept.subscribe, kept.get);
