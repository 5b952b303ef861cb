import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';

const STATEMENTS = [
  `create table import_batch (
    id ${ID} primary key, pool_id ${ID} not null references pool, author_id ${ID} not null references person,
    token_label text, kind text not null, subject_id ${ID} references import_batch, source text not null,
    source_id text not null, shelf text not null, route text not null, visibility text not null,
    status text not null, checkout jsonb, counts jsonb, total integer not null default 0,
    done integer not null default 0, command_id ${ID}, proposal_id ${ID} unique references proposal,
    created_at timestamptz not null default clock_timestamp(), stored_at timestamptz)`,
  `create index import_batch_pool on import_batch (pool_id, id)`,
  `create index import_batch_source on import_batch (source_id)`,

  `create table import_file (
    batch_id ${ID} references import_batch on delete cascade, path text, source_id text not null,
    shelf text not null, state text not null, hash text, live boolean not null default false,
    replaces ${ID}, primary key (batch_id, path))`,
  `create unique index import_file_live on import_file (source_id, path) where live`,

  `create table import_line (
    batch_id ${ID}, path text, position integer, line integer not null, row_id text, text_hash text not null,
    rejected boolean not null, history text, details text not null, source jsonb, successor jsonb, item jsonb,
    primary key (batch_id, path, position),
    foreign key (batch_id, path) references import_file on delete cascade)`,
  `create index import_line_text on import_line (text_hash)`,

  `create table import_step (
    batch_id ${ID} references import_batch on delete cascade, position integer, action text not null,
    status text not null, item jsonb, original_id ${ID}, draft_id ${ID}, target_id ${ID}, target_status text,
    target_seq bigint, home jsonb, former_home jsonb, primary key (batch_id, position))`,

  `create table imported_memory (
    memory_id ${ID} primary key references memory on delete cascade, source_id text not null,
    path text not null, details text not null, retired_seq bigint, by_hand boolean not null default false)`,
  `create index imported_memory_home on imported_memory (source_id, path)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
