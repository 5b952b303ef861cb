import { sql, type Kysely } from 'kysely';

const ID = 'text collate "C"';

const STATEMENTS = [
  `create table feedback (
    id ${ID} primary key, memory_id ${ID} not null references memory, person_id ${ID} not null references person,
    token_kind text not null, token_label text, verdict text not null, reason text,
    at timestamptz not null default now(), dismissed_by ${ID} references person, untold_to ${ID} references person,
    unique (memory_id, person_id))`,
  `create index feedback_report on feedback (id) where verdict <> 'useful'`,
  `create index feedback_untold on feedback (untold_to) where untold_to is not null`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
