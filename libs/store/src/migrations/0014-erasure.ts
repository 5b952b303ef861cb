import { sql, type Kysely } from 'kysely';

const STATEMENTS = [
  `alter table person add column erased_at timestamptz`,
  `create index memory_erased on memory (pool_id) where status = 'erased'`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
