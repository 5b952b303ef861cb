import { commitProposal, loadFreshChanges, type MemoryRow } from '@lorepool/memories';
import type { Row, Signature } from '@lorepool/store';
import type { Work } from '../pipeline/command';
import { findOpponents } from './approve-as-successor';

/** What a vote is about, and how the last one commits it. */
export interface Ballot {
  targets: MemoryRow[];
  opponents: MemoryRow[];
  /** Returns the memory of its first change. */
  commit: (by: Signature) => Promise<string | undefined>;
}

export async function changesBallot(work: Work, proposal: Row<'proposal'>): Promise<Ballot | 'stale'> {
  const changes = await loadFreshChanges(work.db, proposal);
  if (changes === undefined) return 'stale';
  return {
    targets: changes.flatMap(({ targets }) => targets),
    opponents: await findOpponents(work, changes),
    commit: (by) => commitProposal(work.db, proposal, changes, by),
  };
}
