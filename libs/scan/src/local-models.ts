import { join } from 'node:path';
import type { Log, Reading } from '@lorepool/contract/light';
import type { Models } from '@lorepool/detect';
import {
  EMBEDDER,
  JUDGE,
  SCREENER,
  startEmbedder,
  startJudge,
  type Embedder,
  type Judge,
  type ModelOptions,
} from '@lorepool/models';
import { ResultCache } from './result-cache';

export interface LocalOptions extends Omit<ModelOptions, 'log'> {
  /** Without it, nothing is kept between runs. */
  resultsFolder: string | undefined;
  log: Log;
}

const TURN = { lane: 'waiting', personId: 'local' } as const;

/** The models start at the first thing that the cache lacks, and are stopped when the work ends. */
export async function withLocalModels<Result>(
  { resultsFolder, log, ...options }: LocalOptions,
  work: (models: Models) => Promise<Result>,
): Promise<Result> {
  const cache = (model: { id: string }): ResultCache => cacheOf(model, resultsFolder, log);
  const caches = { embedder: cache(EMBEDDER), screener: cache(SCREENER), judge: cache(JUDGE) };
  let embedder: Embedder | undefined;
  let judge: Judge | undefined;

  function embed(text: string): Promise<Float32Array> {
    // New text will need the judge too, which loads meanwhile.
    judge ??= startJudge(options);
    embedder ??= startEmbedder(options);
    return embedder.embed(text, TURN);
  }

  try {
    return await work({
      embed: (text) => cachedVector(caches.embedder, text, () => embed(text)),
      async read(first, second, reader) {
        const saved = await caches[reader].get(JSON.stringify([first, second]), async () => {
          judge ??= startJudge(options);
          return JSON.stringify(await judge.read(first, second, reader, TURN));
        });
        return JSON.parse(saved) as Reading;
      },
    });
  } finally {
    embedder?.stop();
    judge?.stop();
    for (const used of Object.values(caches)) used.close();
  }
}

export function cacheOf({ id }: { id: string }, resultsFolder: string | undefined, log: Log): ResultCache {
  return new ResultCache(resultsFolder && join(resultsFolder, id.replace(/[^\w-]/g, '_')), log);
}

export async function cachedVector(
  cache: ResultCache,
  text: string,
  embed: () => Promise<Float32Array>,
): Promise<Float32Array> {
  const saved = await cache.get(text, async () => {
    const { buffer, byteOffset, byteLength } = await embed();
    return Buffer.from(buffer, byteOffset, byteLength).toString('base64');
  });
  return new Float32Array(new Uint8Array(Buffer.from(saved, 'base64')).buffer);
}
