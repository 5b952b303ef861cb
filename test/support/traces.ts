// Looks for a text wherever it could be kept.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';

/** The tables, taken from the catalogue, that hold it in any column and any letter case. The planner's samples too. */
export async function tablesHolding(db, text) {
  const { rows } =
    await sql`select tablename::text as name from pg_tables where schemaname = 'public' order by 1`.execute(
      db,
    );
  const holding = [];
  for (const name of ['pg_stats', ...rows.map((row) => row.name)]) {
    const own = name === 'pg_stats' ? sql`schemaname = 'public'` : sql`true`;
    const hits = await sql`
      select from ${sql.table(name)} whole where ${own} and strpos(lower(whole::text), lower(${text})) > 0 limit 1`.execute(
      db,
    );
    if (hits.rows.length > 0) holding.push(name);
  }
  return holding;
}

export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true })
    .map((name) => join(folder, name))
    .filter((file) => contentOf(file).toLowerCase().includes(text.toLowerCase()));
}

function contentOf(file) {
  try {
    return readFileSync(file, 'latin1');
  } catch (error) {
    // A folder, or a file that its server has just replaced.
    if (['EISDIR', 'ENOENT'].includes(error.code)) return '';
    throw error;
  }
}
