import { describeError, LoreError, type Log, type Topic } from '@lorepool/contract';
import { isConnectionFailure, now, type Db } from '@lorepool/store';
import type { Bus, Delivery, Subscription } from './bus';
import type { Job } from './outbox';
import type { Relay } from './relay';

const HEARTBEAT_MS = 3000;
const OUTAGE_PAUSE_MS = 1000;
/** A job that fails once more than this list is long becomes a dead letter. */
const BACKOFF_MS = [200, 1000, 5000, 15_000, 60_000];

export interface Messaging {
  db: Db;
  bus: Bus;
  relay: Relay;
  log: Log;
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
  const { db, bus, relay, log } = messaging;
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

    try {
      await handle(job);
      await db.deleteFrom('outbox').where('id', '=', job.id).execute();
    } catch (error) {
      if (isOutage(error)) throw error;
      const delay = backoffMs[job.failures];
      const lastError = describeError(error);
      await db
        .updateTable('outbox')
        .set({ failures: job.failures + 1, lastError, deadAt: delay === undefined ? now : null })
        .where('id', '=', job.id)
        .execute();
      if (delay !== undefined) return delivery.retryAfter(delay);
      log(`Gave up on ${topic} for ${job.ref}: ${lastError}. It is kept, and tried again at the next start.`);
    }
    delivery.ack();
    bus.broadcast(job.ref);
    relay.wake();
  }

  async function deliver(delivery: Delivery): Promise<void> {
    const heartbeat = setInterval(delivery.working, HEARTBEAT_MS).unref();
    // An outage is no fault of the job, so it uses up none of its tries.
    await attempt(delivery).catch(() => delivery.retryAfter(OUTAGE_PAUSE_MS));
    clearInterval(heartbeat);
  }

  await reviveDeadLetters(db, topic);
  const subscriptions = Array.from({ length: concurrency }, () => bus.subscribe(topic, deliver));
  return { stop: () => subscriptions.forEach((subscription) => subscription.stop()) };
}

function isOutage(error: unknown): boolean {
  return error instanceof LoreError ? error.code === 'unavailable' : isConnectionFailure(error);
}

/** A restart often brings the fix. Each gets a new row, as JetStream drops an id that it has just seen. */
async function reviveDeadLetters(db: Db, topic: Topic): Promise<void> {
  await db
    .with('dead', (query) =>
      query.deleteFrom('outbox').where('topic', '=', topic).where('deadAt', 'is not', null).returningAll(),
    )
    .insertInto('outbox')
    .columns(['topic', 'ref', 'personId'])
    .expression((query) => query.selectFrom('dead').select(['topic', 'ref', 'personId']).orderBy('id'))
    .execute();
}
