import type { CodeResult } from '@lorepool/contract';
import { keywordScores, normalPath, pathsIn, wordsOf } from '@lorepool/search';
import { toVector, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import { nameOf } from '../views/shared';
import { namesIn } from './citations';

/** What each sign adds to the cosine, at its strongest. */
const WEIGHTS = { keywords: 0.5, identifiers: 0.3, name: 0.2, definition: 1, path: 1 };
/** A test repeats the words of what it tests. */
const TEST_FACTOR = 0.75;
/** Below this, a chunk that shares no word with the query is noise. It also stands in for a missing vector. */
const LEAST_COSINE = 0.25;
const MOST_WORDS = 32;

interface Search {
  query: string;
  /** Left out while the embedder is missing. */
  meaning?: { model: string; vector: Float32Array };
  /** On the table `code_chunk`. */
  scope: Filter;
  limit: number;
}

/** Best first. A chunk that is the same on several branches is given once. */
export async function rankChunks(db: Db, { query, meaning, scope, limit }: Search): Promise<CodeResult[]> {
  const words = wordsOf(query).filter(({ isCommon }) => !isCommon);
  const terms = [...new Set(words.flatMap((word) => word.terms))].slice(0, MOST_WORDS);
  const isOneWord = !/\s/.test(query.trim());
  const names = [...namesIn(query).map(({ name }) => name), ...(isOneWord ? [query.trim()] : [])];
  const paths = [...pathsIn(query), ...(isOneWord && query.includes('/') ? [normalPath(query)] : [])];
  const testFactor = /\b(?:tests?|specs?)\b/i.test(query) ? 1 : TEST_FACTOR;

  const chunks = sql`code_chunk where ${scope}`;
  const cosine = meaning
    ? sql`(select 1 - (embedding <=> ${toVector(meaning.vector)}::vector) from code_vector
           where chunk_id = code_chunk.id and model = ${meaning.model})`
    : sql`null::float8`;
  const weight = (sign: keyof typeof WEIGHTS): unknown => sql.lit(WEIGHTS[sign]);
  const { rows } = await sql<Omit<CodeResult, 'first_line' | 'last_line'> & { first: number; last: number }>`
    with signs as materialized (
      select id, max(keywords) as keywords, max(identifiers) as identifiers, max(cosine) as cosine from (
        select id, keywords, identifiers, null::float8 as cosine
        from (${keywordScores(sql`(select id, 0 as part, terms, length from ${chunks})`, query)}) matched
        union all (select id, 0, 0, ${cosine} from ${chunks} offset 0)) sign
      group by id having max(keywords) > 0 or max(cosine) >= ${sql.lit(LEAST_COSINE)}),
    scored as (
      select id, index_id, path, hash, first_line,
        (coalesce(cosine, ${sql.lit(LEAST_COSINE)})
          + ${weight('keywords')} * keywords + ${weight('identifiers')} * identifiers
          + ${weight('name')} * (select count(*) from unnest(name_terms) term where term = any(${terms}::text[]))
            / ${Math.max(1, terms.length)}::float8
          + ${weight('definition')} * (defines && ${names.map((name) => name.toLowerCase())}::text[])::int
          + ${weight('path')} * exists (
            select from unnest(${paths.slice(0, MOST_WORDS)}::text[]) named
            where strpos('/' || path || '/', '/' || named || '/') > 0)::int
        ) * case when is_test then ${sql.lit(testFactor)} else 1 end as score
      from signs join code_chunk using (id)),
    best as (
      select * from (
        select distinct on (repo, path, hash) scored.*, pool_id, repo, branch
        from scored join code_index on code_index.id = index_id
        order by repo, path, hash, index_id, first_line) once
      order by score desc, path, first_line limit ${limit})
    select ${nameOf('pool', 'best.poolId')} as pool, repo, branch, best.path, best.first_line as first, last_line as last,
      symbol, language, text, round(score::numeric, 3)::float8 as score
    from best join code_chunk using (id) order by best.score desc, best.path, best.first_line`.execute(db);
  return rows.map(({ first, last, text, ...row }) => ({ ...row, first_line: first, last_line: last, text }));
}
