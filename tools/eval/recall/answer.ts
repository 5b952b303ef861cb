// Runs recall's own indexing and ranking on a throwaway store, without the judge.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { EmbedderName } from '@lorepool/contract/light';
import { commitChange, embedMemory, type Embedders } from '@lorepool/memories';
import { startEmbedder, type Embedder } from '@lorepool/models';
import { cacheOf, cachedVector } from '@lorepool/scan';
import { fits, gistOf, openField, rankMemories, SearchIndex, type Search } from '@lorepool/search';
import { newId, openEmbedded, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import { BUILT, MODEL_OPTIONS } from '../model-options';
import type { Pool, Question } from './sets';

export const METHODS = ['lorepool', 'BM25 alone', 'vectors alone'] as const;

export interface Answer extends Question {
  pool: string;
  method: (typeof METHODS)[number];
  /** The set's ids, best first. */
  found: string[];
  fits: boolean;
}

const TURN = { lane: 'query', personId: 'local' } as const;
const RESULTS = 5;

export async function answerAll(
  pools: Pool[],
  name: EmbedderName,
  resultsFolder?: string,
): Promise<Answer[]> {
  const dataFolder = mkdtempSync(join(tmpdir(), 'lorepool-eval-'));
  const store = await openEmbedded({
    dataFolder,
    workerFile: join(BUILT, 'pglite-worker.js'),
    log: console.error,
  });
  const embedder = cachedEmbedder('minilm', resultsFolder);
  const searcher = name === 'minilm' ? embedder : cachedEmbedder(name, resultsFolder);
  try {
    const answers: Answer[] = [];
    for (const pool of pools) answers.push(...(await answer(store.db, { embedder, searcher }, pool)));
    return answers;
  } finally {
    embedder.stop();
    searcher.stop();
    await store.close();
    rmSync(dataFolder, { recursive: true });
  }
}

export function cachedEmbedder(name: EmbedderName, resultsFolder: string | undefined): Embedder {
  const model = startEmbedder({ ...MODEL_OPTIONS, log: undefined }, name);
  const cache = cacheOf(model, resultsFolder, console.error);
  return {
    id: model.id,
    // A request waits until it has loaded.
    ready: () => true,
    embed: (text) => cachedVector(cache, text, () => model.embed(text, TURN)),
    stop(): void {
      model.stop();
      cache.close();
    },
  };
}

async function answer(db: Db, models: Embedders, pool: Pool): Promise<Answer[]> {
  const { poolId, labels } = await db.transaction().execute((trx) => store(trx, models, pool));
  await sql`analyze`.execute(db);
  const field = await openField(db, new SearchIndex(db, models.searcher.id), {
    filter: sql`memory.pool_id = ${poolId}`,
    admits: (shelf) => shelf.poolId === poolId,
    isNarrowed: false,
  });
  const answers: Answer[] = [];
  for (const question of pool.questions) {
    const { query } = question;
    const vector = await models.searcher.embed(gistOf(query), TURN);
    const meaning = { model: models.searcher.id, vector, of: 'excerpts' } as const;
    const searches: Record<Answer['method'], Pick<Search, 'query' | 'meaning'>> = {
      lorepool: { query, meaning },
      'BM25 alone': { query },
      'vectors alone': { query: '', meaning },
    };
    for (const method of METHODS) {
      const ranked = await rankMemories(field, { ...searches[method], limit: RESULTS });
      const found = ranked.map(({ id }) => labels.get(id) ?? id);
      answers.push({
        ...question,
        pool: pool.name,
        method,
        found,
        fits: fits(ranked, searches[method].meaning),
      });
    }
  }
  return answers;
}

/** `labels` gives the set's id for each stored memory. */
async function store(
  trx: Db,
  models: Embedders,
  { memories }: Pool,
): Promise<{ poolId: string; labels: Map<string, string> }> {
  const [poolId, personId] = [newId('pool'), newId('usr')];
  await trx.insertInto('pool').values({ id: poolId, name: poolId, mode: 'FULL' }).execute();
  await trx.insertInto('person').values({ id: personId, name: personId }).execute();
  const details = {
    kind: 'note',
    title: null,
    key: null,
    scope: null,
    source: null,
    rejected: false,
    frontMatter: null,
  } as const;

  const labels = new Map<string, string>();
  for (const [acceptOrder, { id, text }] of memories.entries()) {
    const content = { ...details, text, tags: [], paths: [], asOf: new Date() };
    const { memoryId = '' } = await commitChange(trx, {
      action: 'add',
      poolId,
      visibility: 'shared',
      by: { personId, tokenLabel: null },
      acceptOrder,
      awaited: false,
      targets: [],
      addition: { content, passages: await embedMemory(models, content, TURN) },
    });
    if (!labels.has(memoryId)) labels.set(memoryId, id);
  }
  return { poolId, labels };
}
