import type { Topic } from '@lorepool/contract';
import type { Db } from '@lorepool/store';

export interface Job {
  topic: Topic;
  /** The id of the command, memory or plan to work on. */
  ref: string;
  /** Whose work it is: people take turns. */
  personId: string;
}

/** Call it in the transaction that makes the work. The row stays until a handler has finished it. */
export async function enqueue(trx: Db, job: Job): Promise<void> {
  await trx.insertInto('outbox').values(job).execute();
}

export async function isDeadLetter(db: Db, ref: string): Promise<boolean> {
  const dead = db.selectFrom('outbox').select('id').where('ref', '=', ref).where('deadAt', 'is not', null);
  return (await dead.executeTakeFirst()) !== undefined;
}

/** Returns how many. Each gets a new row, as JetStream drops an id that it has just seen. */
export async function reviveDeadLetters(db: Db, topics: readonly Topic[]): Promise<number> {
  const revived = await db
    .with('dead', (query) =>
      query.deleteFrom('outbox').where('topic', 'in', topics).where('deadAt', 'is not', null).returningAll(),
    )
    .insertInto('outbox')
    .columns(['topic', 'ref', 'personId'])
    .expression((query) => query.selectFrom('dead').select(['topic', 'ref', 'personId']).orderBy('id'))
    .returning('id')
    .execute();
  return revived.length;
}
