import type { Json } from './json';

export interface SearchTables {
  /** A stretch of a memory that is searched on its own. `terms` counts each of its terms. */
  excerpt: {
    memoryId: string;
    spanStart: number;
    spanEnd: number;
    terms: Json<Record<string, number>>;
    length: number;
  };
  /** Made by the model that its memory's `embeddedBy` names. */
  excerptVector: { memoryId: string; spanStart: number; embedding: string };
  /** The transaction that last changed what search reads of a memory. A trigger fills it, and it needs no backup. */
  searchChange: { memoryId: string; changedBy: string };
  /** A path that a memory is about. A glob has its regular expression as `pattern`. */
  governedPath: { memoryId: string; path: string; fromRoot: boolean; pattern: string | null };
}
