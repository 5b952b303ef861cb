import { TOPICS, type Topic } from '@lorepool/contract';
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';

export interface TopicBacklog {
  topic: Topic;
  /** Waiting or being worked on. */
  jobs: number;
  /** How long ago the write behind the first of them was made. */
  oldestSeconds: number;
  deadLetters: number;
}

/** Of the whole deployment, with a row for every topic. */
export async function readBacklog(db: Db): Promise<TopicBacklog[]> {
  const { rows } = await sql<TopicBacklog>`
    select counted.topic, jobs, dead_letters, greatest(0, extract(epoch from now() - coalesce(
      (select accepted_at from command where id = oldest.ref),
      (select activated_at from memory where id = oldest.ref),
      (select created_at from plan where id = oldest.ref),
      now())))::float8 as oldest_seconds
    from (
      select topic, count(*) filter (where dead_at is null)::int as jobs, count(dead_at)::int as dead_letters,
        min(id) filter (where dead_at is null) as oldest_id
      from outbox group by topic
    ) counted
    left join outbox oldest on oldest.id = oldest_id`.execute(db);
  return TOPICS.map(
    (topic) =>
      rows.find((row) => row.topic === topic) ?? { topic, jobs: 0, oldestSeconds: 0, deadLetters: 0 },
  );
}
