import { toVector, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';

/** Scores are fused, not ranks: by rank, a weak keyword match would count as much as a strong one. */
const KEYWORD_WEIGHT = 0.3;
/** Below this, a memory that shares no word with the query is noise. */
const LEAST_COSINE = 0.15;

export interface Search {
  query: string;
  /** Left out while the embedder is missing. */
  meaning?: { model: string; vector: Float32Array };
  /** On the table `memory`: the policy's filter and the caller's own. */
  scope: Filter;
  limit: number;
}

/**
 * A memory's score is the cosine of its closest passage, plus the share of the query's words that it
 * holds, each weighed by its rarity. Rarity is counted within the scope, so nothing outside it moves a score.
 */
export async function rankMemories(
  db: Db,
  { query, meaning, scope, limit }: Search,
): Promise<{ id: string; score: number }[]> {
  const cosine = meaning
    ? sql`(select 1 - min(embedding <=> ${toVector(meaning.vector)}::vector)
           from passage where memory_id = candidate.id and model = ${meaning.model})`
    : sql`0`;
  const { rows } = await sql<{ id: string; score: number }>`
    with candidate as materialized (select id, tsvector_to_array(to_tsvector('english', coalesce(title, '') || ' ' || text)) as lexemes from memory where ${scope}),
    term as (select unnest(tsvector_to_array(to_tsvector('english', ${query}))) as lexeme),
    hit as materialized (
      select candidate.id, word.lexeme
      from candidate cross join unnest(candidate.lexemes) as word (lexeme) join term using (lexeme)
      where candidate.lexemes && array(select lexeme from term)),
    rarity as (
      select lexeme, ln(1 + ((select count(*) from candidate) - count(id) + 0.5) / (count(id) + 0.5)) as idf
      from term left join hit using (lexeme) group by lexeme),
    keywords as (
      select id, (sum(idf) / (select sum(idf) from rarity))::float8 as share
      from hit join rarity using (lexeme) group by id),
    scored as materialized (
      select id, coalesce(${cosine}, 0) as cosine, coalesce(share, 0) as share
      from candidate left join keywords using (id))
    select id, cosine + ${sql.lit(KEYWORD_WEIGHT)} * share as score from scored
    where share > 0 or cosine >= ${sql.lit(LEAST_COSINE)}
    order by score desc, id desc limit ${limit}`.execute(db);
  return rows;
}
