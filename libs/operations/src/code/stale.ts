import type { Memory, Stale } from '@lorepool/contract';
import { isAnyOf, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { lastPart } from './analyse';
import { changesSince, type History } from './changes';
import { citationsOf } from './citations';
import { isSameRepository, searchableIndexes, type IndexRow } from './indexes';

/** A version, with its index. An index that has none of the names comes once, without one. */
type Found = Pick<IndexRow, 'id' | 'pool' | 'repo' | 'branch'> &
  (Pick<Row<'codeVersion'>, 'path' | 'symbol' | 'hash' | 'since' | 'seenAt'> | { path: null });

type Index = Pick<IndexRow, 'pool' | 'repo' | 'branch'> & { histories: Map<string, History> };

/** By memory id: the indexed code that it cites, and that has changed or gone since. */
export async function findStale(reader: Reader, memories: Memory[]): Promise<Map<string, Stale[]>> {
  const citing = memories.map((memory) => ({ memory, cited: citationsOf(memory) }));
  const wanted = citing.flatMap(({ cited: { paths, names } }) => [
    ...paths.map((path) => lastPart(path, '/')),
    ...names.map(({ name }) => lastPart(name)),
  ]);
  const pools = memories.map(({ pool }) => pool);
  const indexes = wanted.length === 0 ? [] : await loadHistories(reader, pools, [...new Set(wanted)]);
  if (indexes.length === 0) return new Map();
  const writtenAt = await loadWritingTimes(reader, memories);
  return new Map(
    citing.map(({ memory, cited }) => {
      const written = writtenAt.get(memory.id) ?? new Date(memory.created_at);
      const changesIn = (chosen: Index[]): Stale[] =>
        changesSince(written, cited, oneEach(chosen).flatMap(historiesOf));
      const candidates = indexesFor(memory, indexes);
      const changes = changesIn(candidates);
      // An index that began later, such as a private one, knows nothing of the changes before it.
      const knewThen = (index: Index): boolean =>
        historiesOf(index).some(({ versions }) => versions.some(({ since }) => since <= written));
      const isSettled = changes.length > 0 || candidates.every(knewThen);
      return [memory.id, isSettled ? changes : changesIn(candidates.filter(knewThen))];
    }),
  );
}

/** A copy that was published or refiled keeps its original's date, and speaks of the code of that time. */
async function loadWritingTimes(
  { db, access }: Reader,
  memories: Memory[],
): Promise<Map<string, Date | null>> {
  const { rows } = await sql<{ id: string; at: Date | null }>`
    select id, (
      select min(created_at) from memory twin
      where pool_id = memory.pool_id and text_hash = memory.text_hash and as_of = memory.as_of
        and (published_as is not null or ${access.filter('read', 'Memory', 'twin')})) as at
    from memory where ${isAnyOf(
      'id',
      memories.map(({ id }) => id),
    )}`.execute(db);
  return new Map(rows.map(({ id, at }) => [id, at]));
}

/** A repository's main branch comes first, then the branch that was indexed first; of one branch, the fresher index. */
async function loadHistories(reader: Reader, pools: string[], names: string[]): Promise<Index[]> {
  const { rows } = await sql<Found>`
    select searchable.id, pool, repo, branch, path, symbol, hash, since, seen_at
    from ${searchableIndexes(reader)} searchable
      left join code_version on index_id = searchable.id and name = any(${names})
    where pool = any(${pools})
    order by branch in ('main', 'master', 'trunk') desc nulls last, min(searchable.id) over (partition by pool, repo, branch),
      refreshed_at desc, searchable.id, code_version.id`.execute(reader.db);

  const indexes = new Map<string, Index>();
  for (const row of rows) {
    const { id, pool, repo, branch } = row;
    const index = indexes.get(id) ?? { pool, repo, branch, histories: new Map<string, History>() };
    indexes.set(id, index);
    if (row.path === null) continue;
    const key = `${row.symbol} ${row.path}`;
    const history = index.histories.get(key) ?? { repo, path: row.path, symbol: row.symbol, versions: [] };
    index.histories.set(key, history);
    history.versions.push(row);
  }
  return [...indexes.values()];
}

/** Those of one branch of each repository, as work on a side branch makes nothing stale for the team. */
function indexesFor({ pool, source, scope }: Memory, indexes: Index[]): Index[] {
  return indexes
    .filter((index) => index.pool === pool)
    .filter(({ repo }) => source?.repo === undefined || isSameRepository(repo, source.repo))
    .filter(({ branch }) => scope?.branch === undefined || branch === scope.branch)
    .filter((index, _, all) => all.find(({ repo }) => repo === index.repo)?.branch === index.branch);
}

const oneEach = (indexes: Index[]): Index[] =>
  indexes.filter((index) => indexes.find(({ repo }) => repo === index.repo) === index);

const historiesOf = ({ histories }: Index): History[] => [...histories.values()];
