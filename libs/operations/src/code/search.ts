import { languageNamed } from '@lorepool/code';
import { LIMITS, LoreError } from '@lorepool/contract';
import { counted } from '@lorepool/report';
import { normalPath } from '@lorepool/search';
import { isAnyOf, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler } from '../call';
import { findOtherPools, findPool } from '../lookups';
import { KEYWORDS_ALONE } from '../queries/meaning';
import { QUOTED } from '../views/shared';
import { countUnembedded } from './backlog';
import { isSameRepository, searchableIndexes, type IndexRow } from './indexes';
import { rankChunks } from './rank';

const NO_INDEX = 'No code that you can search is indexed here. `lorepool index` adds a repository.';

export const codeSearch: Handler<'code_search'> = async (call, input) => {
  const { db, access, embedder } = call;
  const { query, pool, also, repo, branch, path, language, limit } = input;
  const everywhere = pool === undefined && access.actor.token.defaultPoolId === null;
  const others = await findOtherPools(call, also);
  const poolIds = everywhere ? undefined : [await findPool(call, pool), ...others.pools].map(({ id }) => id);
  const { rows: searchable } = await sql<IndexRow>`
    select * from ${searchableIndexes(call)} searchable where ${poolIds ? isAnyOf('poolId', poolIds) : sql`true`}`.execute(
    db,
  );
  const indexIds = searchable
    .filter((index) => repo === undefined || isSameRepository(index.repo, repo))
    .filter((index) => branch === undefined || index.branch === branch)
    .map(({ id }) => id);

  const turn = { lane: 'query', personId: access.actor.id } as const;
  const vector = embedder.ready() ? await embedder.embed(query, turn).catch(() => undefined) : undefined;
  const meaning = vector && { model: embedder.id, vector };
  const tests = [
    isAnyOf('codeChunk.indexId', indexIds),
    path !== undefined && isUnder(normalPath(path)),
    language !== undefined && sql`code_chunk.language = ${languageNamed(language)}`,
  ];
  const scope = sql<boolean>`${sql.join(tests.filter(Boolean), sql` and `)}`;
  const unembedded = await countUnembedded(db, indexIds);
  const notices = [
    indexIds.length === 0 && nothingToSearch(searchable),
    meaning === undefined && KEYWORDS_ALONE,
    unembedded > 0 &&
      `Vectors are still being made: so far only keywords find ${counted(unembedded, 'chunk')}.`,
  ];
  return {
    notices: [...QUOTED, ...others.notices, ...notices.filter((notice) => notice !== false)],
    method: meaning ? 'hybrid' : 'keywords',
    results: await rankChunks(db, { query, meaning, scope, limit }),
  };
};

function nothingToSearch(searchable: IndexRow[]): string {
  const names = searchable
    .slice(0, 20)
    .map(({ repo, branch }) => (branch === null ? repo : `${repo} (${branch})`));
  return names.length === 0
    ? NO_INDEX
    : `No index is of that repository and branch. There are: ${names.join(', ')}.`;
}

/** As in a .gitignore, a name without a folder matches at any depth. */
function isUnder(glob: string): Filter {
  if (glob.split('*').length - 1 > LIMITS.globStars) {
    throw new LoreError('invalid_input', `path: has more than ${LIMITS.globStars} stars.`, {
      hint: 'Give a simpler glob, such as src/**/*.ts.',
    });
  }
  const wildcards: Record<string, string> = { '**/': '(.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };
  const pattern = glob.replace(/\*\*\/?|[*?.^$+()[\]{}|]/g, (mark) => wildcards[mark] ?? `\\${mark}`);
  return glob === ''
    ? sql`true`
    : sql`code_chunk.path ~ ${`${glob.includes('/') ? '^' : '(^|/)'}${pattern}(/|$)`}`;
}
