const WINDOW_MS = 60_000;

/** Counts each player's commands over the last minute. */
export class RateLimit {
  private readonly recent = new Map<string, { times: number[]; warned: boolean }>();

  /** `warn` comes once for a stretch of refusals, so that spam gets no spam in return. */
  admit(key: string, perMinute: number, now: number): 'allow' | 'warn' | 'drop' {
    for (const [other, { times }] of this.recent) {
      if (now - (times.at(-1) ?? 0) >= WINDOW_MS) this.recent.delete(other);
    }
    const before = this.recent.get(key);
    const times = before?.times.filter((time) => now - time < WINDOW_MS) ?? [];
    const allowed = times.length < perMinute;
    this.recent.set(key, { times: allowed ? [...times, now] : times, warned: !allowed });
    if (allowed) return 'allow';
    return before?.warned ? 'drop' : 'warn';
  }
}
