import { RateLimiterMemory } from 'rate-limiter-flexible';

/** Long enough for a burst to pass, and short enough to wait out. */
const WINDOW_SECONDS = 5;

/** Calls a second, for each key. */
export class Pace {
  private readonly counts: RateLimiterMemory;

  constructor(readonly perSecond: number) {
    this.counts = new RateLimiterMemory({ points: perSecond * WINDOW_SECONDS, duration: WINDOW_SECONDS });
  }

  /** Counts the calls, and gives the seconds to wait: 0 if they are within the rate. */
  async count(key: string, calls = 1): Promise<number> {
    const { consumedPoints, msBeforeNext } = await this.counts.penalty(key, calls);
    return consumedPoints > this.counts.points ? Math.max(1, Math.ceil(msBeforeNext / 1000)) : 0;
  }
}
