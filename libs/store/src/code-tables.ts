import type { Generated } from 'kysely';
import type { Json } from './json';
import type { Route } from './tables';

export interface CodeTables {
  /** One branch of one repository. Who may search it follows from its admission, a memory of the kind `repository`. */
  codeIndex: {
    id: string;
    poolId: string;
    makerId: string;
    repo: string;
    branch: string | null;
    /** The strictest that held while it was first filled, and so how it is admitted. */
    route: Route;
    /** The text hash of its admission and of every copy of that. Null while it is first being filled. */
    admissionHash: string | null;
    commit: string | null;
    committedAt: Date | null;
    /** When a run last came to its end. */
    refreshedAt: Date | null;
    touchedAt: Generated<Date>;
  };
  codeFile: { indexId: string; path: string; hash: string };
  codeChunk: {
    id: Generated<number>;
    indexId: string;
    path: string;
    language: string;
    isTest: boolean;
    firstLine: number;
    lastLine: number;
    symbol: string | null;
    /** In lower case, each name that it defines, with and without its class. */
    defines: string[];
    /** The search terms of those names. */
    nameTerms: string[];
    text: string;
    hash: string;
    terms: Json<Record<string, number>>;
    length: number;
  };
  /** `model` is empty until it has been made. */
  codeVector: {
    chunkId: number;
    indexId: string;
    model: string;
    embedding: string | null;
    claimedUntil: Date | null;
  };
  /** What a file (with an empty `symbol`) or a symbol has been since a time. The hash is null once it is gone. */
  codeVersion: {
    id: Generated<number>;
    indexId: string;
    path: string;
    symbol: string;
    /** The last part of the symbol or the path. */
    name: string;
    hash: string | null;
    since: Date;
    seenAt: Generated<Date>;
  };
}
