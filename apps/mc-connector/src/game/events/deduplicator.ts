export const ECHO_WINDOW_MS = 15_000;
const MAX_REMEMBERED = 1000;

/** Pairs what two sources report, one to one: heard both ways is once, and done twice is twice. */
export class Deduplicator<Source> {
  private unpaired: { key: string; source: Source; at: number }[] = [];

  isEcho(key: string, source: Source, now: number): boolean {
    this.unpaired = this.unpaired.filter(({ at }) => now - at < ECHO_WINDOW_MS).slice(-MAX_REMEMBERED);
    const index = this.unpaired.findIndex((heard) => heard.key === key && heard.source !== source);
    if (index >= 0) this.unpaired.splice(index, 1);
    else this.unpaired.push({ key, source, at: now });
    return index >= 0;
  }
}
