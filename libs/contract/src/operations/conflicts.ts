import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { changeRecord, conflictRecord, maskedSecrets, notices } from '../records';
import { CONFLICT_STATUSES, SEVERITIES, VISIBILITIES } from '../vocabulary';

const statusAfter = z.object({
  id: z.string(),
  status: z.enum(CONFLICT_STATUSES),
  masked: maskedSecrets,
});

export const conflictOperations = {
  conflict_check: {
    summary: "List a pool's open conflicts, worst first",
    description:
      'Call this to see where the memories of a pool contradict each other, such as before a release or ' +
      'when recall shows a dispute. If unchecked is above 0, more may come.',
    input: z.strictObject({
      pool: field.pool,
      min_severity: z.enum(SEVERITIES).default('low'),
      status: z.enum(['open', 'dismissed']).default('open'),
      visibility: z
        .enum(VISIBILITIES)
        .optional()
        .describe('Only shared conflicts, or only your private ones.'),
      unchecked_before: field.instant
        .optional()
        .describe("Count as unchecked only what was active by then; take it from an earlier reply's `at`."),
      ...field.page,
    }),
    output: z.object({
      conflicts: z.array(conflictRecord),
      summary: z.object({ total: z.int(), critical: z.int(), high: z.int(), medium: z.int(), low: z.int() }),
      unchecked: z.int(),
      at: z.string().meta({ format: 'date-time' }),
      ...field.nextCursor,
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
  conflict_resolve: {
    summary: 'End a conflict by retiring one side, or replacing both',
    description:
      'Call this once the user has said which side of a conflict holds; do not pick a side yourself. Give ' +
      'keep to invalidate the other side, or text to supersede both.',
    input: z
      .strictObject({
        id: field.id,
        keep: field.id.optional().describe('The id of the memory that holds.'),
        text: field.longText.optional().describe('A statement that replaces both.'),
        ...field.memoryDetails,
        reason: field.reason.optional(),
        ...field.changeOptions,
      })
      .refine((input) => (input.keep === undefined) !== (input.text === undefined), {
        error: 'needs either keep or text, and not both',
      })
      .refine(
        (input) =>
          input.keep === undefined || !Object.keys(field.memoryDetails).some((detail) => detail in input),
        {
          error: "a memory's details go only with text, not with keep",
        },
      ),
    output: changeRecord,
    effect: 'retires',
    tool: true,
  },
  conflict_dismiss: {
    summary: 'Mark a conflict as no real one',
    description:
      'Both memories stay. The dismissal survives rechecks, and edits that leave the clash as it is.',
    input: z.strictObject({ id: field.id, reason: field.reason }),
    output: statusAfter,
    effect: 'administers',
    tool: false,
  },
  conflict_reopen: {
    summary: 'Undo a dismissal',
    description: 'The conflict is reported again, if both of its memories are still active.',
    input: z.strictObject({ id: field.id, reason: field.reason.optional() }),
    output: statusAfter,
    effect: 'administers',
    tool: false,
  },
  plan_check: {
    summary: 'Hold a plan against the pool, storing nothing',
    description:
      'Call this before you carry out a design or a risky change. Say what you intend to do in plain ' +
      'sentences; the reply lists the memories that contradict it. Raise any with the user first.',
    input: z.strictObject({ pool: field.pool, text: field.longText }),
    output: z.object({ conflicts: z.array(conflictRecord), masked: maskedSecrets, notices }),
    effect: 'reads',
    tool: true,
  },
} satisfies Record<string, Declaration>;
