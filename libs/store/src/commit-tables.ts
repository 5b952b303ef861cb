export interface CommitTables {
  /** A commit as one person sent it. It holds no text. */
  commitVersion: {
    poolId: string;
    personId: string;
    hash: string;
    /** The record or draft that it became, or the one that was there. */
    memoryId: string;
    /** Empty unless it made that record, so that nobody can tie other commits to another's record. */
    marks: string[];
    amends: string[];
    committedAt: Date;
    /** These three are set for a commit that the person made. */
    workTree: string | null;
    writtenFrom: Date | null;
    writtenTo: Date | null;
    /** False where the record is another's, and the person may not change it. */
    sharesLinks: boolean;
  };
  /** A decision as it was when it was linked. Readers follow it to its published copy. */
  commitLink: { poolId: string; personId: string; hash: string; memoryId: string };
}
