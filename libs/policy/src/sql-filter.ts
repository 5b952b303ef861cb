import { rulesToCondition } from '@casl/ability/extra';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Ability, Action, SubjectName } from './vocabulary';

const joined = (parts: Filter[], operator: 'and' | 'or'): Filter =>
  sql`(${sql.join(parts, sql.raw(` ${operator} `))})`;

/** True for exactly the rows of `table` (a name or an alias) on which the ability allows the action. */
export function sqlFilter(ability: Ability, action: Action, subject: SubjectName, table: string): Filter {
  const filter = rulesToCondition<Ability, Filter, Filter>(
    ability.rulesFor(action, subject),
    ({ conditions = {}, inverted }) => {
      const tests = Object.entries(conditions).map(([field, wanted]) => test(`${table}.${field}`, wanted));
      // "Not" would turn a null column into null, where CASL says that the refusal does not apply.
      return inverted ? sql`(${joined(tests, 'and')} is not true)` : joined(tests, 'and');
    },
    { and: (parts) => joined(parts, 'and'), or: (parts) => joined(parts, 'or'), empty: () => sql`true` },
  );
  return filter ?? sql`false`;
}

function test(column: string, wanted: unknown): Filter {
  if (wanted === null) return sql`${sql.ref(column)} is null`;
  if (typeof wanted !== 'object') return sql`${sql.ref(column)} = ${wanted}`;
  if ('$in' in wanted && Object.keys(wanted).length === 1) return isAnyOf(column, wanted.$in as string[]);
  throw new Error(`A rule on ${column} uses an operator that has no SQL translation.`);
}
