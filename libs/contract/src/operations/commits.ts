import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { maskedSecrets, memoryRecord, notices } from '../records';
import { COMMIT_LIMITS, LIMITS } from '../vocabulary';

const hash = z
  .string()
  .regex(/^(?:[0-9a-f]{40}|[0-9a-f]{64})$/, "must be a commit's full hash, in lower case");

const commit = z.strictObject({
  commit: hash,
  message: field.longText,
  author: field.shortText(200).describe("The author's name in git."),
  authored_at: field.instant,
  committed_at: field.instant.optional().describe('Tells the later of two versions of a change.'),
  files: z.array(field.path).max(COMMIT_LIMITS.files).default([]),
  more_files: z.int32().min(0).default(0).describe('How many more it changed.'),
  marks: z
    .array(field.shortText(100))
    .max(COMMIT_LIMITS.marks)
    .default([])
    .describe(
      'Commits that share a mark and a file are versions of one change, as before and after a rebase.',
    ),
  amends: z
    .array(hash)
    .max(COMMIT_LIMITS.marks)
    .default([])
    .describe('The commits that it was amended from.'),
  written: z
    .strictObject({
      from: field.instant.optional().describe("The time of the caller's previous commit."),
      to: field.instant,
      work_tree: field.shortText(100).describe('Stands for the folder, as in capture.'),
    })
    .optional()
    .describe("Only for a commit that the caller made. It is linked to the caller's decisions of that time."),
});
export type CommitInput = z.output<typeof commit>;

const again = z
  .boolean()
  .default(false)
  .describe('Propose again what was rejected, withdrawn or has expired.');

const state = z.enum(['new', 'known', 'waiting', 'declined']);
export type CommitState = z.infer<typeof state>;

const counts = z.object({
  recorded: z.int(),
  proposed: z.int(),
  known: z.int().describe('Recorded before, in this or another version. A retired record counts too.'),
  waiting: z.int().describe('In a pending proposal.'),
  declined: z.int().describe('In a proposal that was rejected, withdrawn or has expired.'),
});
export type CommitCounts = z.infer<typeof counts>;

export const commitOperations = {
  commit_record: {
    summary: 'Record why commits were made',
    description:
      "For `lorepool commits`. Each becomes a memory of the kind commit, as the pool's mode says. In a " +
      'PROTECTED pool they are one proposal. A later version of a change supersedes the earlier one.',
    input: z.strictObject({
      pool: field.pool,
      repo: field.shortText(500),
      commits: z.array(commit).min(1).max(LIMITS.batchItems),
      again,
      idempotency_key: field.idempotencyKey,
    }),
    output: z.object({
      status: z.enum(['stored', 'proposed', 'duplicate', 'queued']),
      command_id: z.string(),
      proposal_id: z.string().optional(),
      counts: counts.optional().describe('Unless it is queued.'),
      masked: maskedSecrets,
      notices,
    }),
    effect: 'adds',
    tool: false,
  },
  commit_check: {
    summary: 'Learn which commits are still to be recorded',
    description: 'For `lorepool commits`. It takes the right to record them, and changes nothing.',
    input: z.strictObject({ pool: field.pool, commits: z.array(hash).max(LIMITS.batchItems), again }),
    output: z.object({
      pool: z.string(),
      route: z.enum(['shared', 'proposed', 'private']).describe('What a new record would be.'),
      states: z.array(state).describe('One for each commit, in order.'),
      linked: z.array(z.string()).describe('The commits that the caller has sent as their own.'),
    }),
    effect: 'reads',
    tool: false,
  },
  commit_get: {
    summary: 'Learn why a commit was made',
    description:
      'Call this with a hash from git log or git blame. It returns the message and files of the commit, ' +
      'and the decisions that were made while it was being written.',
    input: z.strictObject({
      pool: field.pool,
      commit: z
        .string()
        .regex(/^[0-9a-fA-F]{4,64}$/, 'must be 4 to 64 hexadecimal digits')
        .describe('Its hash, or the start of that.'),
    }),
    output: z.object({
      memory: memoryRecord.describe('Its record, or that of its latest version.'),
      decisions: z.array(memoryRecord),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
} satisfies Record<string, Declaration>;
