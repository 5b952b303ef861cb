// What is derived from a memory so that it can be found. All of it can be made again from the memory's row.
import { GRAPH_VERSION, saveMentions } from '@lorepool/graph';
import type { Embedder, Turn } from '@lorepool/models';
import type { Db } from '@lorepool/store';
import type { Content } from './change';
import { embedPassages, loadPassages, type Passage } from './passages';

export const INDEX_VERSION = `1.${GRAPH_VERSION}`;

export interface Embedders {
  embedder: Embedder;
}

export interface Embedded {
  sentences: Passage[];
}

export async function embedMemory(
  { embedder }: Embedders,
  content: { text: string; title?: string | null },
  turn: Turn,
): Promise<Embedded> {
  return { sentences: await embedPassages(embedder, content, turn) };
}

export async function indexWords(trx: Db, memory: Content & { id: string }): Promise<void> {
  await saveMentions(trx, memory);
}

export async function saveVectors(
  trx: Db,
  memoryId: string,
  vectors: Embedded | { copyOf: string },
): Promise<void> {
  const rows = 'copyOf' in vectors ? await loadPassages(trx, vectors.copyOf) : vectors.sentences;
  await trx
    .insertInto('passage')
    .values(rows.map((passage) => ({ ...passage, memoryId })))
    .execute();
}
