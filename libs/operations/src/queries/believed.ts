import type { Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';

/**
 * What held at a time, as a filter on the table `memory`. A memory holds from its date, even if it was stored later.
 * It stops when it is retired, or from its successor's date.
 */
export function believedAt({ access }: Reader, at: Date): Filter {
  // Stored by then and with no status yet, it was waiting for approval.
  const hadBegun = (table: string): Filter => sql`(${sql.ref(`${table}.asOf`)} <= ${at} and (
    ${sql.ref(`${table}.createdAt`)} > ${at}
    or exists (select from status_change where memory_id = ${sql.ref(`${table}.id`)} and at <= ${at})))`;
  const statusThen = sql`coalesce(
    (select status from status_change where memory_id = memory.id and at <= ${at} order by id desc limit 1), 'active')`;
  // A memory that came back has outlived the successors that it had before.
  const cameBack = sql`exists (
    select from status_change back where memory_id = memory.id and status = 'active'
      and at between successor.created_at and ${at} and id > (select min(id) from status_change where memory_id = memory.id))`;
  // An older memory that was kept in its place says nothing of when it stopped.
  const replaced = sql`(
    select bool_or(${hadBegun('successor')}) from succession join memory successor on successor.id = successor_id
    where predecessor_id = memory.id and memory.status = 'superseded' and successor.as_of >= memory.as_of
      and not ${cameBack} and ${access.filter('read', 'Memory', 'successor')})`;
  // A published note lives on in its copy.
  return sql`(${hadBegun('memory')} and memory.published_as is null and ${statusThen} <> 'invalid'
    and not coalesce(${replaced}, ${statusThen} = 'superseded'))`;
}
