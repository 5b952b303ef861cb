import { sql, type Kysely } from 'kysely';

// Ids sort by time, and so must compare byte by byte whatever the database's locale.
const ID = 'text collate "C"';
const NOW = 'timestamptz not null default clock_timestamp()';

const STATEMENTS = [
  `create table deployment (id text primary key, hash_key text not null)`,
  `insert into deployment values (
    left(replace(gen_random_uuid()::text, '-', ''), 12), gen_random_uuid()::text || gen_random_uuid()::text)`,

  `create table person (
    id ${ID} primary key, name text not null, is_admin boolean not null default false,
    disabled_at timestamptz, created_at ${NOW})`,
  `create unique index person_name on person (lower(name))`,

  `create table pool (
    id ${ID} primary key, name text not null, mode text not null,
    required_approvals integer not null default 1, self_approval boolean not null default false,
    archived boolean not null default false, last_seq bigint not null default 0, created_at ${NOW})`,
  `create unique index pool_name on pool (lower(name))`,

  `create table member (
    pool_id ${ID} references pool, person_id ${ID} references person, role text not null,
    primary key (pool_id, person_id))`,
  `create index member_person on member (person_id)`,

  `create table token (
    id ${ID} primary key, person_id ${ID} not null references person, hash text not null unique,
    kind text not null, label text, pool_ids text[], default_pool_id ${ID} references pool,
    read_only boolean not null, issued_by ${ID} not null references person,
    created_at ${NOW}, expires_at timestamptz, revoked_at timestamptz)`,

  `create table proposal (
    id ${ID} primary key, pool_id ${ID} not null references pool, author_id ${ID} not null references person,
    token_label text, status text not null default 'pending', fingerprint text not null,
    accept_order bigint not null, created_at ${NOW}, closed_at timestamptz)`,
  `create index proposal_queue on proposal (pool_id, status, id)`,
  `create unique index proposal_repeat on proposal (pool_id, author_id, fingerprint) where status = 'pending'`,

  `create table memory (
    id ${ID} primary key, pool_id ${ID} not null references pool, author_id ${ID} not null references person,
    token_label text, visibility text not null, status text not null, text text not null,
    text_hash text not null, kind text not null, title text, tags text[] not null, key text,
    scope jsonb, source jsonb, as_of timestamptz not null, artifact boolean not null default false,
    published_as ${ID} references memory, proposal_id ${ID} references proposal,
    accept_order bigint not null, affirmed_order bigint not null,
    seq bigint not null, checked boolean not null default false,
    lexemes text[] not null generated always as (
      tsvector_to_array(to_tsvector('english', coalesce(title, '') || ' ' || text))) stored,
    activated_at ${NOW}, created_at ${NOW})`,
  `create index memory_pool on memory (pool_id, id)`,
  `create index memory_text on memory (pool_id, text_hash)`,
  `create index memory_unchecked on memory (pool_id) where not checked`,
  `create unique index memory_shared_key on memory (pool_id, key)
    where status = 'active' and visibility = 'shared'`,
  `create unique index memory_private_key on memory (pool_id, author_id, key)
    where status = 'active' and visibility = 'private'`,

  `create table succession (
    successor_id ${ID} references memory, predecessor_id ${ID} references memory,
    primary key (successor_id, predecessor_id))`,
  `create index succession_predecessor on succession (predecessor_id)`,

  `create table status_change (
    id bigint generated always as identity primary key, memory_id ${ID} not null references memory,
    status text not null, person_id ${ID} not null references person, reason text, at ${NOW})`,
  `create index status_change_memory on status_change (memory_id, id)`,

  // No dimension is fixed, because each model has its own. Plain storage makes an exact scan faster.
  `create table passage (
    memory_id ${ID} references memory, model text, span_start integer, span_end integer not null,
    embedding vector not null, primary key (memory_id, model, span_start))`,
  `alter table passage alter column embedding set storage plain`,

  `create table private_check (
    memory_id ${ID} references memory, person_id ${ID} references person, primary key (memory_id, person_id))`,

  `create table proposal_change (
    proposal_id ${ID} references proposal, position integer, action text not null,
    draft_id ${ID} references memory, targets jsonb not null, premises jsonb not null,
    original_id ${ID} references memory,
    reason text, result_id ${ID} references memory, primary key (proposal_id, position))`,

  `create table vote (
    proposal_id ${ID} references proposal, person_id ${ID} references person, approve boolean not null,
    reason text, at ${NOW}, primary key (proposal_id, person_id))`,

  `create table conflict (
    id ${ID} primary key, pool_id ${ID} not null references pool,
    a_id ${ID} not null references memory, b_id ${ID} not null references memory,
    private_to ${ID} references person, status text not null, severity_rank integer not null,
    kind text not null, confidence double precision not null, explanation text not null,
    a_span integer[] not null, b_span integer[] not null, clash_hashes text[] not null, model text not null,
    status_reason text, created_at ${NOW}, closed_at timestamptz)`,
  `create index conflict_ranking on conflict (pool_id, status, severity_rank, confidence desc, id)`,
  `create index conflict_a on conflict (a_id)`,
  `create index conflict_b on conflict (b_id)`,

  `create table command (
    id ${ID} primary key, accept_order bigint generated always as identity, operation text not null,
    person_id ${ID} not null references person, token_id ${ID} not null references token,
    pool_id ${ID} not null references pool, route text not null, awaited boolean not null, input jsonb,
    input_hash text not null, idempotency_hash text, masked text[] not null, outcome jsonb,
    accepted_at ${NOW}, unique (person_id, idempotency_hash))`,

  `create table plan (
    id ${ID} primary key, pool_id ${ID} not null references pool, person_id ${ID} not null references person,
    text text not null, clashes jsonb, created_at ${NOW})`,

  `create table outbox (
    id bigint generated always as identity primary key, topic text not null, ref text not null,
    person_id ${ID} not null, sent_epoch text, sent_at timestamptz,
    failures integer not null default 0, last_error text, dead_at timestamptz)`,
  `create index outbox_turns on outbox (topic, person_id, id) where dead_at is null`,

  `create table audit (
    id ${ID} primary key, at ${NOW}, action text not null, area text not null,
    actor_id ${ID} not null references person, token_label text, pool_id ${ID} references pool,
    concerns_id ${ID} references person, target_id text, details jsonb not null)`,
  `create index audit_pool on audit (pool_id, id)`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
