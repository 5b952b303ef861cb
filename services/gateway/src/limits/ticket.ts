import { MEASURES, NO_LOAD, type Allowance, type Load } from './allowance';

/**
 * One request's part of its person's load. It counts for as long as anything holds it: the reply, or work that
 * goes on after the caller has hung up. Otherwise sending and hanging up would get past every limit.
 */
export class Ticket {
  readonly load: Load = { ...NO_LOAD };
  allowance: Allowance | undefined;
  private holders = 0;

  /** Throws if the person has no room for it. */
  add(measure: keyof Load, amount: number): void {
    if (this.allowance === undefined || amount === 0) return;
    this.allowance.requireRoom(measure, amount, this.load[measure]);
    this.load[measure] += amount;
    if (this.holders > 0) this.allowance.load[measure] += amount;
  }

  hold(): void {
    if (this.holders++ === 0) this.weigh(1);
  }

  release(): void {
    if (--this.holders === 0) this.weigh(-1);
  }

  async during<Result>(work: () => Promise<Result>): Promise<Result> {
    this.hold();
    try {
      return await work();
    } finally {
      this.release();
    }
  }

  private weigh(sign: 1 | -1): void {
    if (this.allowance === undefined) return;
    for (const measure of MEASURES) this.allowance.load[measure] += sign * this.load[measure];
  }
}
