import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';

const STATEMENTS = [
  `create table mention (
    memory_id ${ID} references memory, pool_id ${ID} not null, key ${ID} not null, name ${ID},
    type text not null, is_salient boolean not null, span_start integer, span_end integer,
    primary key (memory_id, name))`,
  `create index mention_key on mention (pool_id, key, memory_id)`,

  `create table relation (
    memory_id ${ID} not null references memory, pool_id ${ID} not null,
    from_key ${ID} not null, type text not null, to_key ${ID} not null, stance text not null,
    span_start integer not null, span_end integer not null)`,
  `create index relation_memory on relation (memory_id)`,
  `create index relation_from on relation (pool_id, from_key, (type = 'alias'), memory_id)`,
  `create index relation_to on relation (pool_id, to_key, (type = 'alias'), memory_id)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
