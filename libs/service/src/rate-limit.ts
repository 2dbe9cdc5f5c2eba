import { RateLimiterMemory } from 'rate-limiter-flexible';

export interface Admission {
  /** `warn` is the first refusal in a minute, so that spam need get no spam in return. */
  verdict: 'allow' | 'warn' | 'drop';
  waitSeconds: number;
}

/** Counts each key for a minute from its first use. */
export class RateLimit {
  // The limit is a setting that may change, so the library only counts.
  private readonly counts = new RateLimiterMemory({ points: 0, duration: 60 });

  async admit(key: string, perMinute: number): Promise<Admission> {
    const { consumedPoints, msBeforeNext } = await this.counts.penalty(`${perMinute} ${key}`);
    const over = consumedPoints - perMinute;
    return { verdict: over < 1 ? 'allow' : over === 1 ? 'warn' : 'drop', waitSeconds: Math.ceil(msBeforeNext / 1000) };
  }
}
