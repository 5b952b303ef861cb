import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';
const NOW = 'timestamptz not null default clock_timestamp()';
const INDEX_ID = `index_id ${ID} not null references code_index on delete cascade`;

const STATEMENTS = [
  `create table code_index (
    id ${ID} primary key, pool_id ${ID} not null references pool, maker_id ${ID} not null references person,
    repo text not null, branch text, route text not null, admission_hash text,
    commit text, committed_at timestamptz, refreshed_at timestamptz, touched_at ${NOW})`,
  `create index code_index_pool on code_index (pool_id)`,

  `create table code_file (${INDEX_ID}, path ${ID}, hash text not null, primary key (index_id, path))`,

  // An index is searched as soon as it is filled, before the planner has statistics on it. So a chunk holds all
  // that is filtered by, and the large tables are joined only by a chunk's id.
  `create table code_chunk (
    id bigint generated always as identity primary key, index_id ${ID} not null, path ${ID} not null,
    language text not null, is_test boolean not null, first_line integer not null, last_line integer not null,
    hash ${ID} not null, length integer not null, symbol text, defines text[] not null, name_terms text[] not null,
    text text not null, terms jsonb not null,
    foreign key (index_id, path) references code_file on delete cascade)`,
  `create index code_chunk_file on code_chunk (index_id, path)`,
  `create index code_chunk_hash on code_chunk (hash)`,
  `create index code_chunk_terms on code_chunk using gin (terms)`,

  `create table code_vector (
    chunk_id bigint primary key references code_chunk on delete cascade, index_id ${ID} not null,
    model text not null, embedding vector, claimed_until timestamptz)`,
  `alter table code_vector alter column embedding set storage plain`,
  `create index code_vector_model on code_vector (index_id, model)`,

  `create table code_version (
    id bigint generated always as identity primary key, ${INDEX_ID}, path ${ID} not null, symbol text not null,
    name text not null, hash text, since timestamptz not null, seen_at ${NOW})`,
  `create index code_version_file on code_version (index_id, path)`,
  `create index code_version_name on code_version (name)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
