import { describeFault, LoreError, type Log, type LogLevel, type Topic } from '@lorepool/contract';
import { isConnectionFailure, now, UNSYNCED, type Db } from '@lorepool/store';
import type { Bus, Delivery, Subscription } from './bus';
import { JobsInHand, type JobReport } from './jobs-in-hand';
import { reviveDeadLetters, type Job } from './outbox';
import type { Relay } from './relay';

const HEARTBEAT_MS = 3000;
const OUTAGE_PAUSE_MS = 1000;
/** A job that fails once more than this list is long becomes a dead letter. */
const BACKOFF_MS = [200, 1000, 5000, 15_000, 60_000];
const WHAT_NEXT = 'It is kept until the next start, or `lorepool doctor --retry-dead-letters`.';

export interface Messaging {
  db: Db;
  bus: Bus;
  relay: Relay;
  log: Log;
  jobs?: JobsInHand;
}

export interface ConsumerOptions {
  topic: Topic;
  /** Returns when done and throws to be tried again. It may run twice for one job. */
  handle: (job: Job) => Promise<void>;
  concurrency?: number;
  backoffMs?: readonly number[];
}

/** The one loop that owns acknowledgements, retries and dead letters. */
export async function consume(messaging: Messaging, options: ConsumerOptions): Promise<Subscription> {
  const { db, bus, relay, log, jobs = new JobsInHand() } = messaging;
  const { topic, handle, concurrency = 1, backoffMs = BACKOFF_MS } = options;

  async function attempt(delivery: Delivery): Promise<void> {
    const job = await db
      .selectFrom('outbox')
      .selectAll()
      .where('id', '=', delivery.id)
      .where('topic', '=', topic)
      .where('deadAt', 'is', null)
      .executeTakeFirst();
    if (job === undefined) return delivery.ack();

    const started = performance.now();
    const record = (outcome: JobReport['outcome'], line: string, level: LogLevel): void => {
      const ms = performance.now() - started;
      jobs.report({ topic, outcome, seconds: ms / 1000 });
      log(line, { level, topic, ref: job.ref, outcome, duration_ms: Math.round(ms * 10) / 10 });
    };
    try {
      await handle(job);
      // If a crash undoes this, the job only runs again.
      await db.deleteFrom('outbox').where('id', '=', job.id).where(UNSYNCED).execute();
      record('done', 'job', 'info');
    } catch (error) {
      // It was handed back, and failed because the process is closing its parts.
      if (!jobs.holds(delivery)) return;
      const lastError = describeFault(error);
      if (isOutage(error)) {
        record('outage', `A job waits for an outage to end: ${lastError}.`, 'debug');
        throw error;
      }
      const delay = backoffMs[job.failures];
      await db
        .updateTable('outbox')
        .set({ failures: job.failures + 1, lastError, deadAt: delay === undefined ? now : null })
        .where('id', '=', job.id)
        .execute();
      if (delay !== undefined) {
        record('failed', `A job failed, and is tried again in ${delay / 1000} s: ${lastError}.`, 'warn');
        return delivery.retryAfter(delay);
      }
      record('dead', `Gave up on ${topic} for ${job.ref}: ${lastError}. ${WHAT_NEXT}`, 'error');
    }
    delivery.ack();
    bus.broadcast(job.ref);
    relay.wake();
  }

  async function deliver(delivery: Delivery): Promise<void> {
    const heartbeat = setInterval(delivery.working, HEARTBEAT_MS).unref();
    jobs.take(delivery);
    // An outage is no fault of the job, so it uses up none of its tries.
    await attempt(delivery).catch(() => delivery.retryAfter(OUTAGE_PAUSE_MS));
    jobs.release(delivery);
    clearInterval(heartbeat);
  }

  // A restart often brings the fix.
  await reviveDeadLetters(db, [topic]);
  const subscriptions = Array.from({ length: concurrency }, () => bus.subscribe(topic, deliver));
  return { stop: () => subscriptions.forEach((subscription) => subscription.stop()) };
}

function isOutage(error: unknown): boolean {
  return error instanceof LoreError ? error.code === 'unavailable' : isConnectionFailure(error);
}
