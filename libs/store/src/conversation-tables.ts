import type { Generated } from 'kysely';

export interface ConversationTables {
  /** A statement that a conversation has sent or taken back. It outlives its draft, so that a repeat adds nothing. */
  capture: {
    personId: string;
    poolId: string;
    conversation: string;
    /** Keyed, like `textHash`. */
    statementHash: string;
    /** Null once it is taken back. */
    textHash: string | null;
    memoryId: string | null;
    /** False where it only repeated a memory that was there. */
    made: boolean;
    capturedAt: Date;
    /** With `workTree`, what ties it to a commit. Only hooks know them. */
    turnStartedAt: Date | null;
    workTree: string | null;
  };
  /** An active memory that an agent was shown. The conversation is empty for a tool result, which names none. */
  given: {
    tokenId: string;
    conversation: string;
    memoryId: string;
    /** The memories that the agent knows to dispute it. */
    rivalIds: string[];
    at: Generated<Date>;
  };
  /** The conversation whose hook was heard last. */
  speaker: { tokenId: string; conversation: string };
  /** A running copy of the conflicts service. */
  judge: { id: string; ready: boolean; seenAt: Date };
}
