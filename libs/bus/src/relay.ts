import { describeError, type Log, type Topic } from '@lorepool/contract';
import { now, UNSYNCED, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Bus } from './bus';

const POLL_MS = 1000;
/** A job that is still there so long after it was sent may have been purged from a stream that lives on. */
const SUSPECT_AFTER = '5 seconds';
/** Covers a lost message on a topic that is never empty. */
const RESEND_AFTER = '3 minutes';
/** Only this many of one person's jobs on a topic are on the bus at once, so that people take turns. */
export const JOBS_PER_TURN = 4;
/** Here one at a time, so that the items of a batch commit in their order. */
const ORDERED_TOPICS: Topic[] = ['commit_background', 'propose_background'];

export interface Relay {
  /** Looks for new work now. Call it after a commit that may have made some. */
  wake: () => void;
  /** Whether the last pass reached both the store and the bus. */
  healthy: () => boolean;
  stop: () => Promise<void>;
}

/** Moves outbox rows onto the bus. Every process runs one; a message sent twice is harmless. */
export function startRelay({ db, bus, log }: { db: Db; bus: Bus; log: Log }): Relay {
  let running: Promise<void> | undefined;
  let again = false;
  let stopped = false;
  let healthy = true;

  async function pass(): Promise<void> {
    const epoch = await bus.epoch();
    const jobs = await dueJobs(db, epoch);
    const intact = new Set<Topic>();
    for (const topic of new Set(jobs.filter((job) => job.suspect).map((job) => job.topic))) {
      if (await bus.holdsAny(topic)) intact.add(topic);
    }
    for (const { id, topic, round, suspect } of jobs) {
      if (suspect && intact.has(topic)) continue;
      // Publish first: a crash between these lines repeats the job instead of losing it.
      await bus.publish(topic, id, round);
      await db
        .updateTable('outbox')
        .set({ sentEpoch: epoch, sentAt: now })
        .where('id', '=', id)
        .where(UNSYNCED)
        .execute();
    }
  }

  function report(error?: unknown): void {
    if (healthy && error !== undefined) {
      log(`The store or the bus stopped answering (${describeError(error)}). Work waits until it is back.`);
    }
    if (!healthy && error === undefined) log('The store and the bus answer again.');
    healthy = error === undefined;
  }

  function wake(): void {
    again = running !== undefined;
    if (stopped || again) return;
    running = pass()
      .then(() => report(), report)
      .finally(() => {
        running = undefined;
        if (again) wake();
      });
  }

  const timer = setInterval(wake, POLL_MS);
  wake();
  return {
    wake,
    healthy: () => healthy,
    async stop(): Promise<void> {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}

interface DueJob {
  id: number;
  topic: Topic;
  /** When it was last sent. Relays that send it again at once agree on this, so the bus keeps one message. */
  round: number;
  /** It is due only if the bus has nothing on its topic. */
  suspect: boolean;
}

/** It steps through the index from one person's turn to the next, so that no backlog is read in full. */
async function dueJobs(db: Db, epoch: string): Promise<DueJob[]> {
  const { rows } = await sql<DueJob>`
    with recursive turn as (
      (select topic, person_id from outbox where dead_at is null order by topic, person_id limit 1)
      union all
      select next.* from turn cross join lateral (
        select topic, person_id from outbox
        where (topic, person_id) > (turn.topic, turn.person_id) and dead_at is null
        order by topic, person_id limit 1
      ) next
    )
    select job.id, job.topic, coalesce(extract(epoch from job.sent_at), 0)::float8 as round,
      job.sent_epoch is not distinct from ${epoch} and job.sent_at > now() - ${RESEND_AFTER}::interval as suspect
    from turn
    cross join lateral (
      select * from outbox
      where topic = turn.topic and person_id = turn.person_id and dead_at is null
      order by id
      limit case when turn.topic = any(${ORDERED_TOPICS}) then 1 else ${sql.lit(JOBS_PER_TURN)} end
    ) job
    where job.sent_epoch is distinct from ${epoch} or job.sent_at < now() - ${SUSPECT_AFTER}::interval
    order by job.id`.execute(db);
  return rows;
}
