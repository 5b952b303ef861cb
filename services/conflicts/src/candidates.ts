import { CANDIDATES } from '@lorepool/detect';
import type { Passage } from '@lorepool/memories';
import type { Db, Filter, Span } from '@lorepool/store';
import { sql } from 'kysely';

/** Bounds the judge's time on a very long text: of each group, only its closest pairs are judged. */
const MOST_PAIRS_PER_GROUP = 100;

/** A sentence that many memories repeat cannot clash with itself, and must not fill the limit. */
const SAME_SENTENCE = 0.999999;

export interface Candidate {
  memoryId: string;
  /** The person whose private memory it is. */
  privateTo: string | null;
  span: Span;
  /** The sentence of the new text that it is near to. */
  ownSpan: Span;
}

interface Neighbour extends Omit<Candidate, 'ownSpan'> {
  group: string;
  cosine: number;
}

/**
 * Each passage's nearest among the rows of `memory` that pass `scope`. The shared memories, each person's
 * private ones, the author's proposals and the others' each have their own limit, so none crowds out another.
 */
export async function findCandidates(
  db: Db,
  passages: Passage[],
  authorId: string,
  scope: Filter,
): Promise<Candidate[]> {
  const pairs: (Neighbour & Candidate)[] = [];
  for (const { model, embedding, spanStart, spanEnd } of passages) {
    const { rows } = await sql<Neighbour>`
      with scored as materialized (
        select memory.id as memory_id, array[span_start, span_end] as span,
          1 - (embedding <=> ${embedding}::vector) as cosine,
          case when visibility = 'private' then author_id end as private_to,
          case when visibility = 'private' then author_id
               when status = 'proposed' then 'proposed ' || (author_id = ${authorId})
               else 'shared' end as "group"
        from memory join passage on passage.memory_id = memory.id and passage.model = ${model}
        where ${scope}),
      ranked as (
        select *, row_number() over (partition by "group" order by cosine desc, memory_id, span) as rank
        from scored where cosine >= ${CANDIDATES.leastCosine} and cosine < ${SAME_SENTENCE})
      select * from ranked where rank <= ${CANDIDATES.nearest}`.execute(db);
    pairs.push(...rows.map((row) => ({ ...row, ownSpan: [spanStart, spanEnd] as Span })));
  }

  const taken = new Map<string, number>();
  return pairs
    .sort((one, other) => other.cosine - one.cosine)
    .filter(({ group }) => {
      const count = (taken.get(group) ?? 0) + 1;
      taken.set(group, count);
      return count <= MOST_PAIRS_PER_GROUP;
    });
}
