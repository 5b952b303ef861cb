import { toVector, type Db, type Filter, type Span } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { keywordScores } from './bm25';
import { governors } from './governed';
import { pathsIn } from './paths';
import { isUnspaced, wordsOf } from './terms';

// Scores are fused, not ranks: by rank, a weak keyword match would count as much as a strong one.
const QUESTION = { keywords: 0.5, identifiers: 0.25 };
/** For a name, or a script that the embedders were not trained on, the spelling is what counts. */
const LOOKUP = { keywords: 1, identifiers: 1 };
const GOVERNS = { claim: 0.5, commit: 0.2, perFolder: 0.02 };
/** Below this, a memory that shares no word with the query is noise. */
const LEAST_COSINE = 0.15;
const LEAST_FITTING = 0.3;
const MOST_PATHS = 5;

export interface Meaning {
  model: string;
  vector: Float32Array;
  /** The detector's vectors, one for each sentence, stand in while the excerpts' are incomplete. */
  of: 'excerpts' | 'sentences';
}

export interface Search {
  query: string;
  /** Left out while the embedder is missing. */
  meaning?: Meaning;
  /** On the table `memory`: the policy's filter and the caller's own. */
  scope: Filter;
  limit: number;
}

export interface Ranked {
  id: string;
  score: number;
  passage: Span;
}

/** A memory scores as its best excerpt does. Nothing outside the scope moves a score. */
export async function rankMemories(db: Db, { query, meaning, scope, limit }: Search): Promise<Ranked[]> {
  const weights = isLookup(query) ? LOOKUP : QUESTION;
  const documents = sql`(
    select memory.id, span_start as part, terms, length from memory join excerpt on memory_id = memory.id where ${scope})`;
  const { rows } = await sql<Ranked>`
    with matched as materialized (${keywordScores(documents, query)}),
    signals as materialized (
      select memory.id, span_start, span_end, coalesce(${cosineOf(meaning)}, 0) as cosine,
        coalesce(${sql.lit(weights.keywords)} * keywords + ${sql.lit(weights.identifiers)} * identifiers, 0)
          + coalesce(case when kind = 'commit' then ${sql.lit(GOVERNS.commit)} else ${sql.lit(GOVERNS.claim)} end
            + ${sql.lit(GOVERNS.perFolder)} * depth, 0) as literal
      from memory join excerpt on excerpt.memory_id = memory.id
      left join matched on matched.id = memory.id and part = span_start
      left join ${governorsOf(query)} governor on governor.memory_id = memory.id
      where ${scope}),
    best as (
      select distinct on (id) id, (cosine + literal)::float8 as score, array[span_start, span_end] as passage
      from signals where literal > 0 or cosine >= ${sql.lit(LEAST_COSINE)} order by id, score desc, span_start)
    select * from best order by score desc, id desc limit ${limit}`.execute(db);
  return rows;
}

/** Whether the best result is likely to be about the query at all. */
export function fits([best]: Ranked[], meaning: Meaning | undefined): boolean {
  return best !== undefined && (meaning === undefined || best.score >= LEAST_FITTING);
}

function isLookup(query: string): boolean {
  const words = wordsOf(query);
  return words.length === 1 || words.every(({ isIdentifier }) => isIdentifier) || isUnspaced(query);
}

function cosineOf(meaning: Meaning | undefined): RawBuilder<unknown> {
  if (meaning === undefined) return sql`0`;
  const distance = sql`embedding <=> ${toVector(meaning.vector)}::vector`;
  return meaning.of === 'excerpts'
    ? sql`(select 1 - (${distance}) from excerpt_vector vector
        where vector.memory_id = memory.id and vector.span_start = excerpt.span_start and embedded_by = ${meaning.model})`
    : sql`(select 1 - min(${distance}) from passage
        where passage.memory_id = memory.id and model = ${meaning.model}
          and passage.span_end > excerpt.span_start and passage.span_start < excerpt.span_end)`;
}

function governorsOf(query: string): RawBuilder<unknown> {
  // Alone, "src/billing" is a folder. In a sentence it may be "and/or".
  const paths = /^\s*\S*[/\\]\S*\s*$/.test(query) ? [query.trim()] : pathsIn(query).slice(0, MOST_PATHS);
  return paths.length > 0 ? governors(paths) : sql`(select null::text as memory_id, 0 as depth where false)`;
}
