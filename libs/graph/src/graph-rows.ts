import { insertion, type Write } from '@lorepool/store';
import { extract } from './extract/extract';
import type { Extractable } from './extract/structure';

/** Raise it when extraction changes, and every memory is read again in the background. */
export const GRAPH_VERSION = 4;

export function graphWrites(memory: Extractable & { id: string; poolId: string }): Write[] {
  const { mentions, relations } = extract(memory);
  const { id: memoryId, poolId } = memory;
  const mentionRows = mentions.map(({ span, ...mention }) => ({
    ...mention,
    memoryId,
    poolId,
    spanStart: span?.[0] ?? null,
    spanEnd: span?.[1] ?? null,
  }));
  const relationRows = relations.map(({ from, to, span, ...relation }) => ({
    ...relation,
    memoryId,
    poolId,
    fromKey: from,
    toKey: to,
    spanStart: span[0],
    spanEnd: span[1],
  }));
  return [insertion('mention', mentionRows), insertion('relation', relationRows)];
}
