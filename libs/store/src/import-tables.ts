import type {
  ChangeAction,
  Checkout,
  ImportCounts,
  ImportFile,
  ImportItem,
  MemoryStatus,
  Source,
  Visibility,
} from '@lorepool/contract';
import type { Generated } from 'kysely';
import type { Json } from './json';

/** Where an imported memory stands: all that an import may change in place. */
export interface Home {
  sourceId: string;
  path: string;
  /** A hash of its wording and filing there. */
  details: string;
  source: Source | null;
  asOf?: string;
  frontMatter: Record<string, unknown> | null;
}

export interface ImportTables {
  importBatch: {
    id: string;
    poolId: string;
    authorId: string;
    tokenLabel: string | null;
    kind: 'import' | 'undo' | 'publish';
    subjectId: string | null;
    source: string;
    /** A hash of the source's name and its shelf. */
    sourceId: string;
    /** The pool's id, and for private memories their person's too. */
    shelf: string;
    route: 'shared' | 'proposed' | 'private';
    /** Of the batch itself. One that needs approval is private until then. */
    visibility: Visibility;
    status: 'open' | 'running' | 'unchanged' | 'stale' | 'proposed' | 'stored' | 'undone';
    checkout: Json<Checkout | null>;
    counts: Json<ImportCounts | null>;
    /** How many steps have a draft to make, and how many have made it. */
    total: Generated<number>;
    done: Generated<number>;
    commandId: string | null;
    proposalId: string | null;
    createdAt: Generated<Date>;
    storedAt: Date | null;
  };
  /** One version of a file. A source's state is its live versions, and a deletion is a version with no hash. */
  importFile: {
    batchId: string;
    path: string;
    sourceId: string;
    shelf: string;
    state: ImportFile['state'];
    hash: string | null;
    live: Generated<boolean>;
    /** The batch of the version before. */
    replaces: string | null;
  };
  /** What a version of a file says. Its memory is whichever has that text on the shelf. */
  importLine: {
    batchId: string;
    path: string;
    position: number;
    line: number;
    rowId: string | null;
    textHash: string;
    rejected: boolean;
    history: 'superseded' | 'invalid' | null;
    details: string;
    source: Json<Source | null>;
    successor: Json<ImportItem['successor'] | null>;
    /** Dropped once the batch is planned. */
    item: Json<ImportItem | null>;
  };
  importStep: {
    batchId: string;
    position: number;
    action: ChangeAction;
    /** Of the memory that it adds; else what its target becomes. */
    status: MemoryStatus;
    /** Dropped once its draft is made. */
    item: Json<ImportItem | null>;
    /** The private memory that it publishes, or for an undo brings back. */
    originalId: string | null;
    draftId: string | null;
    targetId: string | null;
    targetStatus: MemoryStatus | null;
    targetSeq: number | null;
    home: Json<Home | null>;
    formerHome: Json<Home | null>;
  };
  /** A memory that an import made. */
  importedMemory: {
    memoryId: string;
    sourceId: string;
    path: string;
    details: string;
    /** Its `seq` when an import retired it. With any other, a person did. */
    retiredSeq: number | null;
    /** Someone has written the same text since, so no import retires it. */
    byHand: Generated<boolean>;
  };
}
