import { toVector, type Db, type Filter, type Span } from '@lorepool/store';
import { sql, type RawBuilder } from 'kysely';
import { keywordScores } from './bm25';
import { governors } from './governed';
import { isLookup, tellingTerms } from './lookup';
import { pathsIn } from './paths';

// Scores are fused, not ranks: by rank, a weak keyword match would count as much as a strong one.
const QUESTION = { keywords: 0.5, identifiers: 0.25 };
/** For a name, or a script that the embedders were not trained on, the spelling is what counts. */
const LOOKUP = { keywords: 1, identifiers: 1 };
/** A record's context restates the question, and so would come before the decision that answers it. */
const BACKGROUND_SHARE = 0.85;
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
  /** False if the query can only be matched by spelling, and the passage does not spell it. */
  isSpelled: boolean;
}

/** A memory scores as its best excerpt does. Nothing outside the scope moves a score. */
export async function rankMemories(db: Db, { query, meaning, scope, limit }: Search): Promise<Ranked[]> {
  const weights = isLookup(query) ? LOOKUP : QUESTION;
  const telling = tellingTerms(query);
  const excerpts = sql`(
    select memory.id, span_start as part, span_end, terms, length, embedded_by, kind
    from memory join excerpt on memory_id = memory.id where ${scope})`;
  // Summed by grouping, not joined: just after an import the planner has no statistics, and would join row by row.
  const { rows } = await sql<Ranked>`
    with signal as materialized (
      select id, part, 0 as cosine, null::float8 as share,
        ${sql.lit(weights.keywords)} * keywords + ${sql.lit(weights.identifiers)} * identifiers as literal
      from (${keywordScores(excerpts, query)}) matched
      union all
      select id, part, coalesce(${cosineOf(meaning)}, 0), case when kind = 'background' then ${sql.lit(BACKGROUND_SHARE)} else 1 end, 0
      from ${excerpts} excerpt),
    by_excerpt as (
      select id, part, sum(cosine + literal) * max(share) as score,
        sum(literal) > 0 or sum(cosine) >= ${sql.lit(LEAST_COSINE)} as counts
      from signal group by id, part),
    by_memory as (
      (select distinct on (id) * from by_excerpt order by id, score desc, part)
      union all
      select id, null, ${sql.lit(GOVERNS.perFolder)} * depth
        + case when kind = 'commit' then ${sql.lit(GOVERNS.commit)} else ${sql.lit(GOVERNS.claim)} end, true
      from ${governorsOf(query)} governor, lateral (select * from memory where id = memory_id and ${scope} limit 1) memory),
    best as (
      select id, max(part) as part, sum(score)::float8 as score from by_memory
      group by id having bool_or(counts) order by score desc, id desc limit ${limit})
    select id, score, array[part, span_end] as passage, ${telling.length === 0} or terms ?| ${telling}::text[] as is_spelled
    from best left join lateral (select * from excerpt where memory_id = best.id and span_start = part limit 1) excerpt on true
    order by score desc, id desc`.execute(db);
  return rows;
}

/** Whether the best result is likely to be about the query at all. */
export function fits([best]: Ranked[], meaning: Meaning | undefined): boolean {
  return best?.isSpelled === true && (meaning === undefined || best.score >= LEAST_FITTING);
}

function cosineOf(meaning: Meaning | undefined): RawBuilder<unknown> {
  if (meaning === undefined) return sql`0`;
  const distance = sql`embedding <=> ${toVector(meaning.vector)}::vector`;
  return meaning.of === 'excerpts'
    ? sql`(select 1 - (${distance}) from excerpt_vector vector
        where memory_id = excerpt.id and span_start = part and embedded_by = ${meaning.model})`
    : sql`(select 1 - min(${distance}) from passage
        where memory_id = excerpt.id and model = ${meaning.model}
          and passage.span_end > part and passage.span_start < excerpt.span_end)`;
}

function governorsOf(query: string): RawBuilder<unknown> {
  // Alone, "src/billing" is a folder. In a sentence it may be "and/or".
  const paths = /^\s*\S*[/\\]\S*\s*$/.test(query) ? [query.trim()] : pathsIn(query).slice(0, MOST_PATHS);
  return paths.length > 0
    ? governors(paths)
    : sql`(select null::text collate "C" as memory_id, 0 as depth where false)`;
}
