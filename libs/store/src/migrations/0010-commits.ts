import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';

const STATEMENTS = [
  `create table commit_version (
    pool_id ${ID} references pool, person_id ${ID} references person, hash ${ID},
    memory_id ${ID} not null references memory, marks text[] not null, amends text[] not null,
    committed_at timestamptz not null, work_tree text, written_from timestamptz, written_to timestamptz,
    shares_links boolean not null, primary key (pool_id, person_id, hash))`,
  `create index commit_version_memory on commit_version (memory_id)`,
  `create index commit_version_marks on commit_version using gin (marks)`,
  `create index commit_version_written on commit_version (pool_id, person_id, written_to)
    where written_to is not null`,

  `create table commit_link (
    pool_id ${ID}, person_id ${ID}, hash ${ID}, memory_id ${ID} references memory,
    primary key (pool_id, person_id, hash, memory_id),
    foreign key (pool_id, person_id, hash) references commit_version on delete cascade)`,
  `create index commit_link_memory on commit_link (memory_id)`,

  `alter table capture add column work_tree text, add column turn_started_at timestamptz`,

  `create index memory_commit on memory (pool_id, (source->>'commit')) where kind = 'commit'`,
  `create index memory_published_as on memory (published_as) where published_as is not null`,
  `create index proposal_change_draft on proposal_change (draft_id)`,
  `create index proposal_change_result on proposal_change (result_id)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
