import { LoreError, type PageRequest } from '@lorepool/contract';
import { sql, type SelectQueryBuilder } from 'kysely';

export interface Page<Item> {
  rows: Item[];
  next_cursor: string | null;
}

/** Pages by id, which is by time, so that rows added meanwhile are neither skipped nor repeated. */
export async function pageById<Database, Table extends keyof Database, Item extends { id: string }>(
  query: SelectQueryBuilder<Database, Table, Item>,
  idColumn: string,
  direction: 'asc' | 'desc',
  { limit, cursor }: PageRequest,
): Promise<Page<Item>> {
  if (cursor !== undefined && !/^[a-z]+_[0-9a-z]{26}$/.test(cursor)) throw badCursor();
  const id = sql.ref(idColumn);
  const rest = cursor === undefined ? query : query.where(id, direction === 'asc' ? '>' : '<', cursor);
  const rows = await rest
    .orderBy(id, direction)
    .limit(limit + 1)
    .execute();
  return toPage(rows, limit, (row) => row.id);
}

/** `rows` were read with one more than the limit, to learn whether a page follows. */
export function toPage<Item>(rows: Item[], limit: number, cursorOf: (last: Item) => string): Page<Item> {
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return { rows: rows.slice(0, limit), next_cursor: last === undefined ? null : cursorOf(last) };
}

export function badCursor(): LoreError {
  return new LoreError('invalid_input', 'cursor: is not one that this list gave out.', {
    hint: 'Pass the next_cursor of the page before, unchanged, or leave it out to start again.',
  });
}
