import { sql, type Kysely } from 'kysely';

const STATEMENTS = [
  // No foreign key: the row of a deleted memory is what tells the gateways to forget it.
  `create table search_change (memory_id text collate "C" primary key, changed_by xid8 not null)`,
  `create index search_change_order on search_change (changed_by)`,

  `create function note_search_change() returns trigger language plpgsql as $$ begin
    insert into search_change values (coalesce(new.id, old.id), pg_current_xact_id())
    on conflict (memory_id) do update set changed_by = excluded.changed_by
    where search_change.changed_by <> excluded.changed_by;
    return null;
  end $$`,
  `create trigger search_change
    after insert or delete or update of
      status, visibility, author_id, kind, text, title, tags, key, scope, source, paths, indexed_as, embedded_by
    on memory for each row execute function note_search_change()`,

  // Every tool call asks whether its agent was given one of these.
  `create index memory_retired on memory (id) where status in ('superseded', 'invalid')`,
];

export async function up(db: Kysely<unknown>): Promise<void> {
  for (const statement of STATEMENTS) await sql.raw(statement).execute(db);
}
