import { LIMITS, LoreError } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import type { Rates } from '../rates';
import { Backlog } from './backlog';
import { Pace } from './pace';
import { tooMany } from './refusal';

export const NO_LOAD = { calls: 0, costlyCalls: 0, bytes: 0 };
export type Load = typeof NO_LOAD;
export const MEASURES = Object.keys(NO_LOAD) as (keyof Load)[];

const BYTES_AT_ONCE = 4 * LIMITS.bodyBytes;
/** Of the calls at once. */
const COSTLY_PART = 1 / 4;

/** What one person may ask of this gateway, through all of their tokens together. */
export class Allowance {
  /** Of their requests that are under way. */
  readonly load: Load = { ...NO_LOAD };
  readonly backlog: Backlog;
  private readonly most: Load;
  private readonly pace: Pace;

  constructor(
    private readonly personId: string,
    /** Their share of the connections. */
    readonly db: Db,
    { rateLimit, callsAtOnce, backlogLimit }: Rates,
  ) {
    this.backlog = new Backlog(db, personId, backlogLimit);
    this.pace = new Pace(rateLimit);
    const costlyCalls = Math.ceil(callsAtOnce * COSTLY_PART);
    this.most = { calls: callsAtOnce, costlyCalls, bytes: BYTES_AT_ONCE };
  }

  async countCalls(calls: number): Promise<void> {
    const seconds = await this.pace.count(this.personId, calls);
    if (seconds === 0) return;
    throw tooMany(
      `Your tokens together made more than ${this.pace.perSecond} calls a second.`,
      seconds,
      'remember_many stores up to 200 memories in one call. The admin sets --rate-limit.',
    );
  }

  /** `held` is what the same request has taken already. */
  requireRoom(measure: keyof Load, amount: number, held: number): void {
    const most = this.most[measure];
    if (this.load[measure] + amount <= most) return;
    const what = {
      calls: `${most} calls`,
      costlyCalls: `${most} costly calls (checks of plans, walks of the graph and long bodies)`,
      bytes: `${most / 1024 ** 2} MB of requests`,
    }[measure];
    // Waiting would never help it.
    if (held + amount > most) {
      throw new LoreError(
        'too_large',
        `This batch alone is more than the ${what} that you may have under way.`,
        {
          hint: 'Nothing was done. Send it in parts.',
        },
      );
    }
    throw tooMany(
      `Your tokens together may have ${what} under way at once.`,
      1,
      `Send fewer at a time.${measure === 'bytes' ? '' : ' The admin sets --calls-at-once.'}`,
    );
  }
}
