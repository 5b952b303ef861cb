import { consume, repeat, type Subscription } from '@lorepool/bus';
import { adoptSearcher, reembed, reindexWords } from '@lorepool/memories';
import { applyCommand, forgetOldReaders, startCodeWork, type Context } from '@lorepool/operations';

const SWEEP_MS = 10 * 60_000;
const REINDEX_MS = 2000;

/** Commits the changes that need no approval, and keeps the search index current. */
export async function startPools(context: Context): Promise<Subscription[]> {
  const { db, log, searcher } = context;
  await adoptSearcher(db, searcher);
  // Before it is ready: a memory without its words cannot be found at all.
  await reindexWords(db);
  const consumers = await Promise.all([
    consume(context, {
      topic: 'commit',
      concurrency: 4,
      handle: ({ ref }) => applyCommand(context, ref, 'waiting'),
    }),
    consume(context, {
      topic: 'commit_background',
      concurrency: 2,
      handle: ({ ref }) => applyCommand(context, ref, 'background'),
    }),
  ]);
  return [
    ...consumers,
    ...startCodeWork(context),
    repeat(SWEEP_MS, log, () => forgetOldReaders(db)),
    repeat(REINDEX_MS, log, () => reindexWords(db).then(() => reembed(db, searcher))),
  ];
}
