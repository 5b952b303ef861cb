import type { Db, Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Shelf } from './held/holdings';
import type { SearchIndex } from './held/search-index';

export interface Scope {
  /** On the table `memory`: the policy's filter and the caller's own. */
  filter: Filter;
  /** The policy again, and the pools and statuses that are asked for. */
  admits: (shelf: Shelf) => boolean;
  /** Whether the filter says more than that, so that the database must list what passes it. */
  isNarrowed: boolean;
}

/** A scope in an index that has caught up. */
export interface Field extends Scope {
  db: Db;
  index: SearchIndex;
  ids?: string[];
}

export async function openField(db: Db, index: SearchIndex, scope: Scope): Promise<Field> {
  const [ids] = await Promise.all([scope.isNarrowed ? idsIn(db, scope.filter) : undefined, index.catchUp()]);
  return { ...scope, db, index, ids };
}

/** Whether recall's model has yet to read a memory in it. */
export function isBehind({ index, admits, ids }: Field): boolean {
  return index.holdings.lacksVectors(admits, ids);
}

async function idsIn(db: Db, filter: Filter): Promise<string[]> {
  // As one text, which is read many times faster than rows or an array.
  const { rows } = await sql<{ ids: string | null }>`
    select string_agg(memory.id, ' ') as ids from memory where ${filter}`.execute(db);
  return rows[0]?.ids?.split(' ') ?? [];
}
