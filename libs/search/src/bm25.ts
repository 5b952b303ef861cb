import { sql, type RawBuilder } from 'kysely';
import { wordsOfQuery } from './terms';

export const SATURATION = 1.2;
/** Low, as excerpts are of like size and the longer ones say more. */
export const LENGTH_NORMALISATION = 0.25;
/** Bounds the work for a query that is a whole document. */
const MOST_TERMS = 256;

export interface QueryTerm {
  term: string;
  weight: number;
  isIdentifier: boolean;
}

/**
 * BM25 for the rows of `documents` that hold a term of the query. It has the columns `id`, `part`, `terms` and
 * `length`, the last two from `countTerms`. Rarity is counted among those rows, so no other row moves a score.
 *
 * The result has `id`, `part` and two scores. `keywords` is BM25 over the sum of the query's rarities: about 1
 * for a row with every word. `identifiers` is the share of the query's identifiers that it spells exactly,
 * each counting less the more rows have it, and where the row has it only indirectly.
 */
export function keywordScores(documents: RawBuilder<unknown>, query: string): RawBuilder<unknown> {
  const wanted = termsOfQuery(query);
  const [k, b] = [sql.lit(SATURATION), sql.lit(LENGTH_NORMALISATION)];
  return sql`
    with size as (select greatest(count(*), 1)::float8 as rows, greatest(avg(length), 1)::float8 as length from ${documents} document),
    wanted as (
      select * from jsonb_to_recordset(${JSON.stringify(wanted)}::text::jsonb) as (term text, weight float8, "isIdentifier" boolean)),
    hit as materialized (
      select id, part, length, term, (terms -> term)::float8 as count from ${documents} document join wanted on terms ? term
      where terms ?| ${wanted.map(({ term }) => term)}::text[]),
    rarity as materialized (
      select term, "isIdentifier", weight * ln((size.rows + 1) / (holders + 0.5)) as idf,
        ln((size.rows + 1) / (holders + 0.5)) / ln((size.rows + 1) / least(holders + 0.5, 1.5)) as uniqueness
      from wanted cross join size, lateral (select count(*) as holders from hit where hit.term = wanted.term) held)
    select id, part,
      sum(idf * count * (${k} + 1) / (count + ${k} * (1 - ${b} + ${b} * hit.length / size.length)))
        / (select sum(idf) from rarity) as keywords,
      coalesce(sum(uniqueness * sqrt(least(count, 1))) filter (where "isIdentifier"), 0)
        / greatest(1, (select count(*) from wanted where "isIdentifier")) as identifiers
    from hit join rarity using (term) cross join size group by id, part`;
}

/** A compound's many terms together weigh little more than a word. */
export function termsOfQuery(query: string): QueryTerm[] {
  const all = wordsOfQuery(query);
  const words = all.some(({ isCommon }) => !isCommon) ? all.filter(({ isCommon }) => !isCommon) : all;
  const terms = new Map<string, QueryTerm>();
  for (const word of words) {
    const own = word.terms.concat(word.exact ?? []);
    for (const term of own) {
      const weight = Math.max(1 / Math.sqrt(own.length), terms.get(term)?.weight ?? 0);
      const isIdentifier = term === word.exact && (word.isIdentifier || all.length === 1);
      terms.set(term, { term, weight, isIdentifier });
    }
  }
  // A pasted log's error code may come last.
  return [...terms.values()]
    .sort((one, other) => Number(other.isIdentifier) - Number(one.isIdentifier))
    .slice(0, MOST_TERMS);
}
