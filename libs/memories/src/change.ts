import { isDeepStrictEqual } from 'node:util';
import type { ChangeAction, Visibility } from '@lorepool/contract';
import type { Row, Signature } from '@lorepool/store';
import type { Embedded } from './indexing';

export type MemoryRow = Row<'memory'>;
export type Content = Pick<
  MemoryRow,
  | 'text'
  | 'kind'
  | 'title'
  | 'tags'
  | 'key'
  | 'scope'
  | 'source'
  | 'asOf'
  | 'paths'
  | 'rejected'
  | 'frontMatter'
>;

/** One change to a pool, already allowed by the policy. It is committed or proposed as it stands. */
export interface MemoryChange {
  action: ChangeAction;
  poolId: string;
  visibility: Visibility;
  by: Signature;
  acceptOrder: number;
  /** Whether a caller waits for the comparison. */
  awaited: boolean;
  /** What it supersedes, invalidates or reactivates. */
  targets: MemoryRow[];
  /** What it leaves alone but relies on, such as the side of a conflict that it keeps. */
  premises?: MemoryRow[];
  /** The text that it makes active: none to invalidate, and the target's own to reactivate. */
  addition?: Addition;
  /** The private memory that is being published. */
  originalId?: string;
  reason?: string;
}

/** Who moves memories from one status to another, and why. */
export interface Cause extends Pick<
  MemoryChange,
  'poolId' | 'visibility' | 'by' | 'acceptOrder' | 'awaited' | 'reason'
> {
  /** Reopening a conflict undoes the whole command that closed it, which must not be a whole import. */
  isBatch?: boolean;
}

export interface Addition {
  content: Content;
  passages: Embedded | { copyOf: string };
  artifact?: boolean;
  /** The row that has held it while it was proposed. */
  draftId?: string;
}

function contentOf(memory: Content): Content {
  const { text, kind, title, tags, key, scope, source, asOf, paths, rejected, frontMatter } = memory;
  return { text, kind, title, tags, key, scope, source, asOf, paths, rejected, frontMatter };
}

/** An existing memory's text and vectors, to be used again. */
export function copyOf(memory: MemoryRow): Addition {
  return { content: contentOf(memory), passages: { copyOf: memory.id } };
}

/** A commit's record is told from others by its hash, as two commits may have one message. */
export function commitOf({ kind, source }: Content): string | undefined {
  return kind === 'commit' ? source?.commit : undefined;
}

/** The details in which two contents differ, of those that file a memory. */
export function differingDetails(
  one: Content,
  other: Content,
): ('kind' | 'title' | 'tags' | 'key' | 'scope' | 'paths' | 'rejected')[] {
  return (['kind', 'title', 'tags', 'key', 'scope', 'paths', 'rejected'] as const).filter(
    (detail) => !isDeepStrictEqual(one[detail], other[detail]),
  );
}
