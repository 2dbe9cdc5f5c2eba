import { LRUCache } from 'lru-cache';

/** A token bucket for each key: a minute's worth may come at once, and it refills evenly. */
export class RateLimit {
  private readonly buckets = new LRUCache<string, { left: number; at: number }>({ max: 50_000 });

  /** Takes one request, and returns 0, or else the seconds until one would be allowed. */
  take(key: string, perMinute: number, now: number): number {
    const bucket = this.buckets.get(key) ?? { left: perMinute, at: now };
    const left = Math.min(perMinute, bucket.left + ((now - bucket.at) * perMinute) / 60_000);
    this.buckets.set(key, { left: left >= 1 ? left - 1 : left, at: now });
    return left >= 1 ? 0 : Math.ceil(((1 - left) * 60) / perMinute);
  }
}
