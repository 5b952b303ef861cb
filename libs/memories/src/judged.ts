// A rejected option and a record of git or code claim nothing that holds, so they are on no side of a conflict.
import { RECORD_KINDS } from '@lorepool/contract';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Content } from './change';

/** On the table `memory`. */
export const IS_CLAIM: Filter = sql`not (memory.rejected or ${isAnyOf('memory.kind', RECORD_KINDS)})`;

export function isClaim({ kind, rejected }: Content): boolean {
  return !rejected && !RECORD_KINDS.some((record) => record === kind);
}
