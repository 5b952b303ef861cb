import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import {
  authorRecord,
  conflictRecord,
  maskedSecrets,
  memoryRecord,
  notices,
  staleRecord,
  statusChangeRecord,
  time,
} from '../records';
import { FEEDBACK_VERDICTS } from '../vocabulary';

const verdict = z.enum(FEEDBACK_VERDICTS);

const reportStatus = z
  .enum(['open', 'dismissed', 'retired'])
  .describe('It waits for a person; one found that the memory still holds; or the memory is retired.');

const feedbackRecord = z.object({
  id: z.string(),
  verdict: verdict.exclude(['useful']),
  reason: z.string().nullable(),
  by: authorRecord,
  at: time,
  status: reportStatus,
  dismissed_by: z.string().nullable(),
  memory: memoryRecord,
  allowed: z.array(z.enum(['dismiss'])).describe('What the caller may do with it.'),
});
export type Feedback = z.infer<typeof feedbackRecord>;

const citationRecord = z.object({
  memory: memoryRecord,
  link: z
    .string()
    .nullable()
    .describe('Its source on the web, always http or https. Nobody has checked where it leads.'),
  status_changes: z.array(statusChangeRecord),
  approvals: z
    .array(z.object({ user: z.string(), at: time }))
    .describe('The votes that admitted it, for a caller who may read its proposal.'),
  current: z.array(memoryRecord).describe('If it was superseded: the active memories in its place.'),
  conflicts: z.array(conflictRecord).describe('Its open ones.'),
  linked: z.array(memoryRecord).describe("A decision's commits, or a commit's decisions."),
  possibly_stale: z.array(staleRecord).describe('The code that it cites and that has changed since.'),
  feedback: z
    .object({ useful: z.int(), wrong: z.int(), outdated: z.int(), mine: verdict.nullable() })
    .describe('How many people say so, less the reports that were dismissed.'),
  allowed: z.array(z.enum(['rate', 'change', 'read_reports'])).describe('What the caller may do with it.'),
  notices,
});
export type Citation = z.infer<typeof citationRecord>;

export const feedbackOperations = {
  resolve_citation: {
    summary: "Read a memory's whole record and source",
    description:
      'Call this before you cite a memory or rest a decision on it. It gives the whole text, where that ' +
      'came from, who wrote and approved it, what holds now if it was superseded, what disputes it, its ' +
      'commits, and whether the code that it cites has changed.',
    input: z.strictObject({ id: field.id }),
    output: citationRecord,
    effect: 'reads',
    tool: true,
  },
  report_feedback: {
    summary: 'Mark a memory as useful, wrong or outdated',
    description:
      'Call this when a recalled memory helped you, or when what you found shows it to be wrong or ' +
      'outdated. Wrong and outdated go to a person with your reason, so say what you saw. It retires ' +
      'nothing and changes no ranking. It replaces your earlier verdict on that memory.',
    input: z.strictObject({
      id: field.id.describe("The memory's id."),
      verdict,
      reason: field.reason.optional().describe('Your evidence. People read it, and no agent does.'),
    }),
    output: z.object({
      id: z.string().describe("The report's id."),
      verdict: verdict.describe('The one that stands now.'),
      status: z
        .enum(['noted', ...reportStatus.options])
        .describe('noted for useful, which waits for nobody.'),
      masked: maskedSecrets,
      notices,
    }),
    effect: 'adds',
    tool: true,
  },
  feedback_list: {
    summary: 'List reports that a memory is wrong or outdated, newest first',
    description:
      'Those on your own memories and, for an approver, on shared ones. It takes a personal token, because ' +
      'nobody has approved the reasons.',
    input: z.strictObject({
      pool: field.name.optional().describe('All of your pools if left out.'),
      memory: field.id.optional().describe('Only those on this memory.'),
      status: z.enum(['open', 'closed', 'all']).default('open'),
      ...field.page,
    }),
    output: z.object({ reports: z.array(feedbackRecord), total: z.int(), ...field.nextCursor, notices }),
    effect: 'reads',
    tool: false,
  },
  feedback_dismiss: {
    summary: 'Close a report, because its memory still holds',
    description: "For an approver, or outside a PROTECTED pool the memory's author, with a personal token.",
    input: z.strictObject({
      id: field.id.describe("The report's id."),
      undo: z.boolean().default(false).describe('Open it again.'),
    }),
    output: z.object({ id: z.string(), status: reportStatus }),
    effect: 'administers',
    tool: false,
  },
} satisfies Record<string, Declaration>;
