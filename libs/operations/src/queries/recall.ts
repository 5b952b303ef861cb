import { recordRecall } from '@lorepool/memories';
import { fits, openField, rankMemories } from '@lorepool/search';
import type { Handler } from '../call';
import { findStale } from '../code/stale';
import { findOtherPools, findPool } from '../lookups';
import { endOf, loadMemories, searchScope } from '../views/memories';
import { QUOTED } from '../views/shared';
import { believedAt } from './believed';
import { KEYWORDS_ALONE, SMALLER_MODEL, understand } from './meaning';

const NOTHING_FOUND =
  'Nothing fits this query: the team has stored nothing like it, or the filters leave it out.';
const NOTHING_CLOSE = 'Nothing fits this query well. These are the nearest, and probably no answer.';

export const recall: Handler<'recall'> = async (call, { query, pool, also, limit, as_of, ...filters }) => {
  const understood = understand(call, query);
  const everywhere = pool === undefined && call.access.actor.token.defaultPoolId === null;
  const others = await findOtherPools(call, also);
  const poolId = everywhere ? undefined : [await findPool(call, pool), ...others.pools].map(({ id }) => id);
  const scope =
    as_of === undefined
      ? searchScope(call, { ...filters, poolId, status: 'active' })
      : searchScope(call, { ...filters, poolId, status: 'all' }, believedAt(call, endOf(as_of)));

  const field = await openField(call.db, call.index, scope);
  const meaning = await understood(field);
  const ranked = await rankMemories(field, { query, meaning, limit });
  const memories = await loadMemories(
    call,
    ranked.map(({ id }) => id),
  );
  const stale = await findStale(call, memories);
  // It only orders conflicts, so the caller neither waits for it nor fails with it, as on a full disk.
  recordRecall(call.db, memories).catch(() => undefined);

  const results = ranked.flatMap(({ id, score, passage }) => {
    const memory = memories.find((loaded) => loaded.id === id);
    if (memory === undefined) return [];
    const matched = memory.text.slice(...passage);
    const excerpt = matched.trim() === memory.text.trim() ? null : matched;
    return {
      ...memory,
      score: Math.round(score * 1000) / 1000,
      passage,
      excerpt,
      possibly_stale: stale.get(id) ?? [],
    };
  });
  const nothingFits = !fits(ranked, meaning);
  const notices = [
    ...QUOTED,
    ...others.notices,
    meaning === undefined && KEYWORDS_ALONE,
    meaning?.of === 'sentences' && SMALLER_MODEL,
    nothingFits && (results.length === 0 ? NOTHING_FOUND : NOTHING_CLOSE),
  ].filter((notice) => notice !== false);
  return { notices, method: meaning ? 'hybrid' : 'keywords', nothing_fits: nothingFits, results };
};
