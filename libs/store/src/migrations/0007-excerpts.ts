import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';

const STATEMENTS = [
  `alter table memory drop column lexemes,
    add column paths text[] not null default '{}', add column rejected boolean not null default false,
    add column front_matter jsonb,
    add column indexed_as text not null default '', add column embedded_by text not null default ''`,
  `create index memory_indexed_as on memory (indexed_as)`,
  `create index memory_embedded_by on memory (embedded_by)`,

  `create table excerpt (
    memory_id ${ID} references memory, span_start integer, span_end integer not null,
    terms jsonb not null, length integer not null, primary key (memory_id, span_start))`,
  `create index excerpt_terms on excerpt using gin (terms)`,

  `create table excerpt_vector (
    memory_id ${ID} references memory, span_start integer, embedding vector not null,
    primary key (memory_id, span_start))`,
  `alter table excerpt_vector alter column embedding set storage plain`,

  `create table governed_path (
    memory_id ${ID} references memory, path text not null, from_root boolean not null, pattern text)`,
  `create index governed_path_memory on governed_path (memory_id)`,

  `alter table deployment add column embedder text`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
