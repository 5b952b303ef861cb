import { EventEmitter, once } from 'node:events';
import type { Topic } from '@lorepool/contract';
import type { Delivery } from './bus';

/** Long enough for this process to have left the bus, so that it is not given the same job again. */
const HAND_BACK_MS = 500;

export interface JobReport {
  topic: Topic;
  outcome: 'done' | 'failed' | 'dead' | 'outage';
  seconds: number;
}

/** What the consumers of one process are working on, for its metrics and its drain. */
export class JobsInHand {
  private readonly deliveries = new Set<Delivery>();
  private readonly events = new EventEmitter();

  constructor(readonly report: (job: JobReport) => void = () => undefined) {}

  take(delivery: Delivery): void {
    this.deliveries.add(delivery);
  }

  /** False once it was handed back. */
  holds(delivery: Delivery): boolean {
    return this.deliveries.has(delivery);
  }

  release(delivery: Delivery): void {
    this.deliveries.delete(delivery);
    if (this.deliveries.size === 0) this.events.emit('empty');
  }

  async finished(): Promise<void> {
    if (this.deliveries.size > 0) await once(this.events, 'empty');
  }

  /** Lets another copy take them now, and not when the bus gives up on this one. Returns how many. */
  handBack(): number {
    const unfinished = [...this.deliveries];
    for (const delivery of unfinished) {
      delivery.retryAfter(HAND_BACK_MS);
      this.release(delivery);
    }
    return unfinished.length;
  }
}
