import type { FeedbackVerdict, TokenKind } from '@lorepool/contract';
import type { Generated } from 'kysely';

export interface FeedbackTables {
  /** A person's one verdict on a memory. A new one gets a new id, so that nobody dismisses what they have not read. */
  feedback: {
    id: string;
    memoryId: string;
    personId: string;
    tokenKind: TokenKind;
    tokenLabel: string | null;
    verdict: FeedbackVerdict;
    reason: string | null;
    at: Generated<Date>;
    dismissedBy: string | null;
    /** The memory's author, until an agent of theirs has heard of it. */
    untoldTo: string | null;
  };
}
