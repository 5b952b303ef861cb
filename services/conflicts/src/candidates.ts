import {
  CANDIDATES,
  chooseCandidates,
  globsAreApart,
  SHORTLIST,
  statementsOf,
  type Statement,
  type Text,
} from '@lorepool/detect';
import { IS_CLAIM, NOT_ASSERTED, type MemoryRow, type Passage } from '@lorepool/memories';
import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';

/** Bounds the judge's time on a very long text. Every sentence's nearest goes before any second nearest. */
const MOST_PAIRS_PER_GROUP = 400;
/** A sentence that many memories repeat cannot clash with itself, and must not fill the limit. */
const SAME_SENTENCE = 0.999999;

export interface Candidate {
  other: MemoryRow;
  statement: Statement;
  /** The sentence of the new text that it is near to. */
  own: Statement;
}

export interface Search {
  subject: Text & { paths?: string[] };
  passages: Passage[];
  authorId: string;
  /** Whose private memories may be read now. */
  personId: string;
  /** On the table `memory`. */
  scope: Filter;
  nearest?: number;
}

export interface Found {
  candidates: Candidate[];
  /** The other people who have a private memory near it. No text of theirs was loaded, so it took no time. */
  others: Set<string>;
}

interface Hit {
  memoryId: string;
  spanStart: number;
  group: string;
  privateTo: string | null;
  closeness: number;
}

/**
 * Each sentence's nearest. The shared memories, each person's private ones, the author's proposals and
 * the others' each have their own limit, so none crowds out another.
 */
export async function findCandidates(db: Db, search: Search): Promise<Found> {
  const ownStatements = statementsOf(search.subject);
  const loaded = new Map<string, { other: MemoryRow; statements: Statement[] }>();
  const byGroup = new Map<string, (Candidate & Hit & { turn: number })[]>();
  const others = new Set<string>();

  for (const passage of search.passages) {
    const own = statementAt(ownStatements, passage.spanStart);
    if (!own?.asserted) continue;
    const hits: Hit[] = [];
    for (const hit of await shortlist(db, passage, search)) {
      if (hit.privateTo === null || hit.privateTo === search.personId) hits.push(hit);
      else others.add(hit.privateTo);
    }
    const missing = hits.map(({ memoryId }) => memoryId).filter((id) => !loaded.has(id));
    for (const other of await loadMemories(db, missing))
      loaded.set(other.id, { other, statements: statementsOf(other) });

    const neighbours = hits.flatMap((hit) => {
      const memory = loaded.get(hit.memoryId);
      const statement = memory && statementAt(memory.statements, hit.spanStart);
      const meets = statement && !globsAreApart(search.subject.paths ?? [], memory.other.paths);
      return meets ? [{ ...hit, other: memory.other, statement, own }] : [];
    });
    for (const group of new Set(hits.map((hit) => hit.group))) {
      const chosen = chooseCandidates(
        own,
        neighbours.filter((near) => near.group === group),
        search.nearest,
      );
      byGroup.set(group, [...(byGroup.get(group) ?? []), ...chosen.map((pair, turn) => ({ ...pair, turn }))]);
    }
  }
  const candidates = [...byGroup.values()].flatMap((pairs) =>
    pairs
      .sort((one, other) => one.turn - other.turn || other.closeness - one.closeness)
      .slice(0, MOST_PAIRS_PER_GROUP),
  );
  return { candidates, others };
}

/** The detector would pass over other scopes, but by then they would have used up the candidates. */
export function overlaps(scope: MemoryRow['scope']): Filter {
  return sql`not exists (
    select from jsonb_each_text(${JSON.stringify(scope ?? {})}::jsonb) mine
    where lower(mine.value) <> lower(memory.scope ->> mine.key))`;
}

async function shortlist(
  db: Db,
  { model, embedding, identifiers }: Passage,
  { authorId, scope }: Search,
): Promise<Hit[]> {
  const shared = sql`case when identifiers && ${identifiers}::text[]
    then (select count(*) from unnest(identifiers) as name where name = any(${identifiers}::text[])) else 0 end`;
  const closestFirst = sql`order by closeness desc, memory_id, span_start`;
  const { rows } = await sql<Hit>`
    with scored as materialized (
      select memory.id as memory_id, span_start, names_occasion, ${shared} as shared,
        coalesce(shape, memory.id || span_start) as shape, 1 - (embedding <=> ${embedding}::vector) as cosine,
        case when visibility = 'private' then author_id end as private_to,
        case when visibility = 'private' then author_id
             when status = 'proposed' then 'proposed ' || (author_id = ${authorId})
             else 'shared' end as "group"
      from memory join passage on passage.memory_id = memory.id and passage.model = ${model}
      where ${scope} and ${IS_CLAIM} and shape is distinct from ${NOT_ASSERTED}),
    near as (
      select *, cosine + ${sql.lit(CANDIDATES.perIdentifier)} * least(shared, ${sql.lit(CANDIDATES.mostIdentifiers)}) as closeness
      from scored where cosine < ${SAME_SENTENCE}),
    by_shape as (
      select *, row_number() over (partition by "group", shape ${closestFirst}) as place
      from near where closeness >= ${CANDIDATES.leastOfAll}),
    by_sort as (
      select *, row_number() over (partition by "group", names_occasion ${closestFirst}) as rank
      from by_shape where place <= ${SHORTLIST.perShape})
    select memory_id, span_start, "group", private_to, closeness from by_sort
    where rank <= ${SHORTLIST.perSort} ${closestFirst}`.execute(db);
  return rows;
}

async function loadMemories(db: Db, ids: string[]): Promise<MemoryRow[]> {
  return ids.length === 0 ? [] : db.selectFrom('memory').selectAll().where(isAnyOf('id', ids)).execute();
}

function statementAt(statements: Statement[], at: number): Statement | undefined {
  return statements.findLast(({ offset }) => offset <= at);
}
