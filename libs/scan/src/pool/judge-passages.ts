import type { Client } from '@lorepool/client';
import { LIMITS, LoreError, type Conflict } from '@lorepool/contract/light';
import type { OnProgress, Span } from '@lorepool/detect';
import { offsetInEntry, SENTENCES_A_CALL, type Passage } from './passages';

export interface Hit {
  passage: Passage;
  /** Side a is the memory. */
  conflict: Conflict;
  /** The clashing words in the entry's own text. */
  span: Span;
}

export interface PoolAccess {
  call: Client;
  pool: string | undefined;
  onProgress?: OnProgress;
}

export async function judgePassages(access: PoolAccess, passages: Passage[]): Promise<Hit[]> {
  const hits: Hit[] = [];
  let done = 0;
  for (const batch of batchesOf(passages)) {
    hits.push(...(await judgeBatch(access, batch)));
    await access.onProgress?.('judging', (done += batch.length), passages.length);
  }
  return hits;
}

function batchesOf(passages: Passage[]): Passage[][] {
  const batches: Passage[][] = [];
  for (const passage of passages) {
    const last = batches.at(-1);
    const sentences = last?.reduce((sum, other) => sum + other.sentences, passage.sentences) ?? Infinity;
    if (last && last.length < LIMITS.passages && sentences <= SENTENCES_A_CALL) last.push(passage);
    else batches.push([passage]);
  }
  return batches;
}

async function judgeBatch(access: PoolAccess, batch: Passage[]): Promise<Hit[]> {
  const { call, pool } = access;
  try {
    const { results } = await call('passage_check', { pool, passages: batch.map(({ request }) => request) });
    return batch.flatMap((passage, index) =>
      (results[index]?.conflicts ?? []).map((found) => hitOf(passage, found)),
    );
  } catch (error) {
    // A busy judge may still answer for one passage at a time, and a proxy may let one through.
    const mayHelp = error instanceof LoreError && ['unavailable', 'too_large'].includes(error.code);
    if (batch.length === 1 || !mayHelp) throw error;
    const hits: Hit[] = [];
    for (const passage of batch) hits.push(...(await judgeBatch(access, [passage])));
    return hits;
  }
}

function hitOf(passage: Passage, conflict: Conflict): Hit {
  const { text, span } = conflict.b;
  const [start = 0, end = 0] = span.map((at) => offsetInEntry(passage, text, at));
  return { passage, conflict, span: [start, Math.max(start, end)] };
}
