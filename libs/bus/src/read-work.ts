import type { Output } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';
import { readBacklog } from './backlog';

const NEWEST_DEAD_LETTERS = 10;

export type WorkState = Pick<Output<'daemon_status'>, 'last_write' | 'backlog' | 'dead_letters'>;

/** What the store alone can tell, so that `doctor` has it while no daemon runs. */
export async function readWork(db: Db): Promise<WorkState> {
  const last = await db
    .selectFrom('command')
    .select(['id', 'acceptedAt'])
    .where(sql<boolean>`outcome ->> 'status' in ('stored', 'proposed')`)
    .orderBy('id', 'desc')
    .limit(1)
    .executeTakeFirst();
  const topics = await readBacklog(db);
  const dead = await db
    .selectFrom('outbox')
    .select(['topic', 'ref', 'lastError', 'deadAt'])
    .where('deadAt', 'is not', null)
    .$narrowType<{ deadAt: Date }>()
    .orderBy('deadAt', 'desc')
    .limit(NEWEST_DEAD_LETTERS)
    .execute();
  return {
    last_write: last ? { command_id: last.id, accepted_at: last.acceptedAt.toISOString() } : null,
    backlog: topics
      .filter(({ jobs }) => jobs > 0)
      .map(({ topic, jobs, oldestSeconds }) => ({ topic, jobs, oldest_seconds: Math.floor(oldestSeconds) })),
    dead_letters: {
      count: topics.reduce((sum, { deadLetters }) => sum + deadLetters, 0),
      newest: dead.map(({ topic, ref, lastError, deadAt }) => ({
        topic,
        ref,
        error: lastError ?? '',
        given_up_at: deadAt.toISOString(),
      })),
    },
  };
}
