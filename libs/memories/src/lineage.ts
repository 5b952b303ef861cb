import type { Filter } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';

/** On the table `conflict`: the dismissals that a conflict between these two would inherit from their forebears. */
export function dismissedInLineOf(oneId: string, otherId: string): Filter {
  const [one, other] = [lineOf(oneId), lineOf(otherId)];
  return sql`(status = 'dismissed' and ((a_id in ${one} and b_id in ${other}) or (a_id in ${other} and b_id in ${one})))`;
}

function lineOf(id: string): RawBuilder<string> {
  return sql`(
    with recursive line (id) as (
      select id from memory where id = ${id}
      union select predecessor_id from succession join line on line.id = successor_id)
    select id from line)`;
}
