import type { Reader } from '../call';

export interface CommitLink {
  /** A memory of the kind `commit`. */
  commitId: string;
  /** A decision that was captured while the commit was being written, or its published copy. */
  memoryId: string;
}

/** The links with one of these memories at either end, where the reader may read both ends. */
export function findCommitLinks(_reader: Reader, _ids: string[]): Promise<CommitLink[]> {
  return Promise.resolve([]);
}
