import type { Db } from '@lorepool/store';
import { tooMany } from './refusal';

/** Between two counts it adds up what was sent, so that a write costs no query. */
export const JOBS_BETWEEN_COUNTS = 1000;
/** A count is as good as new for this long, so that refusing costs no query either. */
const FRESH_MS = 1000;
const RETRY_SECONDS = 30;

/** One person's jobs that no service has finished. */
export class Backlog {
  private counted = 0;
  private sentSince = 0;
  private counting: Promise<void> | undefined;
  private refusedAt = -Infinity;

  constructor(
    private readonly db: Db,
    private readonly personId: string,
    private readonly limit: number,
  ) {}

  /** Takes any batch while the backlog is under its limit. */
  async add(jobs: number): Promise<void> {
    const mayBeFull = this.counted + this.sentSince >= this.limit;
    if (mayBeFull || this.sentSince >= JOBS_BETWEEN_COUNTS) {
      if (performance.now() - this.refusedAt > FRESH_MS) await (this.counting ??= this.count());
      if (this.counted >= this.limit) {
        throw tooMany(
          `You have ${this.counted} changes that wait to be stored or compared, and the limit is ${this.limit}.`,
          RETRY_SECONDS,
          'freshness shows them going down. Reading and retiring still work. The admin sets --backlog-limit.',
        );
      }
    }
    this.sentSince += jobs;
  }

  private async count(): Promise<void> {
    try {
      const { jobs } = await this.db
        .selectFrom('outbox')
        .select(({ fn }) => fn.countAll<number>().as('jobs'))
        .where('personId', '=', this.personId)
        .where('deadAt', 'is', null)
        // Other people's writes make these, so they could fill anyone's backlog.
        .where('topic', '!=', 'compare_private')
        .executeTakeFirstOrThrow();
      this.counted = jobs;
      this.sentSince = 0;
      if (jobs >= this.limit) this.refusedAt = performance.now();
    } finally {
      this.counting = undefined;
    }
  }
}
