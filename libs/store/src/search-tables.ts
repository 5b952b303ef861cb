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
  /** A path or glob that a memory is about, with the regular expression for what lies under it. */
  governedPath: { memoryId: string; path: string; pattern: string };
}
