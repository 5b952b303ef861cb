import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { conflictRecord, maskedSecrets, notices, proposalRecord } from '../records';
import { PROPOSAL_STATUSES } from '../vocabulary';

const decision = {
  input: z.strictObject({ id: field.id, reason: field.reason.optional() }),
  output: z.object({
    status: z
      .enum([...PROPOSAL_STATUSES, 'queued'])
      .describe("The proposal's; queued if no service answered."),
    command_id: z.string(),
    proposal_id: z.string(),
    id: z.string().optional().describe('The memory, once approved.'),
    conflicts: z.array(conflictRecord).describe('Those of that memory which are known so far.'),
    masked: maskedSecrets,
    notices,
  }),
};

export const proposalOperations = {
  proposal_list: {
    summary: 'List proposals, oldest first',
    description:
      'Call this to see which of your changes to a PROTECTED pool still wait, or why one was rejected, ' +
      "before you send it again. An approver sees everyone's.",
    input: z.strictObject({
      pool: field.pool,
      status: z.enum([...PROPOSAL_STATUSES, 'all']).default('pending'),
      ...field.page,
    }),
    output: z.object({ proposals: z.array(proposalRecord), ...field.nextCursor, notices }),
    effect: 'reads',
    tool: true,
  },
  proposal_get: {
    summary: 'Read one proposal',
    description:
      'Call this with a proposal_id to see its status, its votes with their reasons, and its conflicts.',
    input: z.strictObject({ id: field.id }),
    output: z.object({ proposal: proposalRecord, notices }),
    effect: 'reads',
    tool: true,
  },
  proposal_approve: {
    summary: 'Vote for a proposal',
    description:
      'The last vote commits it. If what it would change has changed since, it goes stale instead.',
    ...decision,
    effect: 'administers',
    tool: false,
  },
  proposal_reject: {
    summary: 'Reject a proposal',
    description: 'One rejection closes it. Its author sees the reason.',
    ...decision,
    effect: 'administers',
    tool: false,
  },
  proposal_withdraw: {
    summary: 'Take back your own proposal',
    description: 'Call this when a change that you proposed turns out to be wrong or no longer needed.',
    ...decision,
    effect: 'retires',
    tool: true,
  },
} satisfies Record<string, Declaration>;
