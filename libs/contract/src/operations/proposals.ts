import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { changeRecord, conflictRecord, maskedSecrets, notices, proposalRecord } from '../records';
import { LIMITS, PROPOSAL_STATUSES } from '../vocabulary';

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
      mine: z.boolean().optional().describe('Only your own, if you are an approver.'),
      ...field.page,
    }),
    output: z.object({ proposals: z.array(proposalRecord), ...field.nextCursor, notices }),
    effect: 'reads',
    tool: true,
  },
  proposal_queue: {
    summary: 'List the proposals that wait for your vote',
    description:
      'Across your pools. Those with the worst conflicts come first, then the oldest, and near-repeats follow ' +
      'each other. A decision can move the rest, so start again from the first page after the last.',
    input: z.strictObject({
      pool: field.name.optional().describe('All of your pools if left out.'),
      ...field.page,
    }),
    output: z.object({
      proposals: z.array(
        proposalRecord.extend({
          group: z
            .string()
            .describe('Shared by near-repeats. Two that contradict each other never share one.'),
          group_size: z.int(),
        }),
      ),
      total: z.int(),
      ...field.nextCursor,
      notices,
    }),
    effect: 'reads',
    tool: false,
  },
  proposal_get: {
    summary: 'Read one proposal',
    description:
      'Call this with a proposal_id to see its status, its votes with their reasons, and its conflicts.',
    input: z.strictObject({
      id: field.id,
      offset: z.int32().min(0).default(0).describe('How many of its changes to skip.'),
      limit: field.page.limit
        .unwrap()
        .optional()
        .describe(
          `How many of its changes to show. If left out: all, or ${LIMITS.proposalChanges} of an import or of commits.`,
        ),
    }),
    output: z.object({ proposal: proposalRecord, notices }),
    effect: 'reads',
    tool: true,
  },
  proposal_approve: {
    summary: 'Vote for a proposal',
    description:
      'The last vote commits it. If what it would change has changed since, it goes stale instead.',
    input: decision.input.extend({
      supersede: field.ids
        .optional()
        .describe(
          'Memories that it has an open conflict with, and is to replace. Each needs as many votes as it does.',
        ),
    }),
    output: decision.output,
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
  proposal_edit: {
    summary: 'Replace a proposal with your own wording',
    description:
      'For an approver. It rejects the proposal and makes a new one, which is compared again and is yours, so ' +
      'the rule on approving your own holds for it. Details that you leave out are kept.',
    input: decision.input.extend({ text: field.longText, ...field.memoryDetails, ...field.changeOptions }),
    output: changeRecord,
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
