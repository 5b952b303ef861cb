import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { changeRecord, memoryRecord, notices, staleRecord, statusChangeRecord, time } from '../records';
import { ALL_KINDS, LIMITS, MEMORY_STATUSES, VISIBILITIES } from '../vocabulary';

const newMemory = {
  text: field.longText.describe('One statement that stands alone, with its reason. Up to 64 KB.'),
  ...field.memoryDetails,
  private: z.boolean().optional().describe('Keep it to yourself, whatever the mode of the pool.'),
  expected_id: field.id.optional().describe('With key: supersede only if this is still the current memory.'),
};

const expectedIdHasKey = (input: { key?: string; expected_id?: string }): boolean =>
  input.expected_id === undefined || input.key !== undefined;
const needsKey = { path: ['expected_id'], error: 'needs a key' };

const filters = {
  kind: z.enum(ALL_KINDS).optional(),
  tags: field.tags.optional().describe('Only memories with all of these tags.'),
  author: field.name.optional(),
  visibility: z.enum(VISIBILITIES).optional(),
  scope: field.scope.optional().describe('Only memories whose scope has these parts.'),
  path: field.path.optional().describe('Only memories that govern, cite or come from this file or folder.'),
  since: field.instant.optional().describe('Only those dated then or later.'),
  until: field.instant.optional().describe('Only those dated then or earlier.'),
};
export type MemoryFilters = z.infer<z.ZodObject<typeof filters>>;

export const otherPools = z.array(field.name).max(20).optional().describe('Other pools to consult.');

const resultRecord = memoryRecord.extend({
  score: z.number(),
  passage: z
    .array(z.int())
    .length(2)
    .describe('The part of text that matched: [start, end) in UTF-16 units.'),
  excerpt: z.string().nullable().describe('That part, unless it is the whole text.'),
  possibly_stale: z.array(staleRecord).describe('The code that it cites and that has changed since.'),
});
export type RecallResult = z.infer<typeof resultRecord>;

const changeOfOne = z.strictObject({ id: field.id, reason: field.reason.optional(), ...field.changeOptions });

export const memoryOperations = {
  remember: {
    summary: 'Store a memory and compare it with the others',
    description:
      'Call this when you learn something that git does not hold and a teammate would want: a decision ' +
      'and its reason, a rule, a constraint, a dead end. Store one statement per call. The pool decides ' +
      'whether it is shared, proposed to an approver or private. If the reply lists conflicts, tell the ' +
      'user: the team has recorded the opposite.',
    input: z
      .strictObject({ pool: field.pool, ...newMemory, ...field.changeOptions })
      .refine(expectedIdHasKey, needsKey),
    output: changeRecord,
    effect: 'adds',
    tool: true,
  },
  remember_many: {
    summary: 'Store up to 200 memories',
    description:
      'Call this instead of remember when you have several statements to store, such as at the end of a ' +
      'task. They are compared in the background; conflict_check shows what was found.',
    input: z.strictObject({
      pool: field.pool,
      items: z
        .array(
          z
            .strictObject({ ...newMemory, idempotency_key: field.idempotencyKey })
            .refine(expectedIdHasKey, needsKey),
        )
        .min(1)
        .max(LIMITS.batchItems),
      wait_ms: field.waitMs.default(0),
    }),
    output: z.object({ results: z.array(changeRecord), notices: notices.optional() }),
    effect: 'adds',
    tool: true,
  },
  recall: {
    summary: 'Search memories by meaning and keywords',
    description:
      'Call this before you start a task or make a design choice, to learn what the team has already ' +
      'decided, forbidden or tried. Ask in plain words, by an identifier, or by the path of a file that you will change. A result with disputed_by is ' +
      'contradicted by another memory: read both before you rely on either.',
    input: z.strictObject({
      query: field.longText,
      pool: field.name.optional().describe("If left out: the token's default pool, else all of its pools."),
      also: otherPools,
      limit: field.page.limit.unwrap().default(10),
      ...filters,
      as_of: field.instant
        .optional()
        .describe('Answer with what the team believed then, retired since or not.'),
    }),
    output: z.object({
      results: z.array(resultRecord),
      nothing_fits: z.boolean().describe('No result is close, so the pool probably does not know.'),
      method: z.enum(['hybrid', 'keywords']),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
  freshness: {
    summary: 'Say whether indexing and checking have caught up',
    description:
      'Call this after an import or a large batch, before you rely on an empty search or on an empty list of conflicts.',
    input: z.strictObject({ pool: field.pool }),
    output: z.object({
      caught_up: z.boolean().describe('All four counts are zero. They count only what you may read.'),
      queued: z.int().describe('Your own changes that are still to be committed.'),
      unindexed: z.int().describe("Memories that recall's model has yet to read."),
      unchecked: z.int().describe('Memories that are still to be compared with the others.'),
      unindexed_code: z.int().describe('Chunks of code that are found by keyword only.'),
      embedder: z.object({ model: z.string(), ready: z.boolean() }),
      last_change: time.nullable().describe('When a memory last became active or was retired.'),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
  memory_get: {
    summary: 'Read one memory',
    description: 'Call this to read a memory whose id you have, such as one named in disputed_by.',
    input: z.strictObject({ id: field.id }),
    output: z.object({ memory: memoryRecord, notices }),
    effect: 'reads',
    tool: true,
  },
  memory_list: {
    summary: "List a pool's memories, newest first",
    description: 'Call this to browse a pool, such as all of its rules. To answer a question, use recall.',
    input: z.strictObject({
      pool: field.pool,
      status: z.enum([...MEMORY_STATUSES, 'all']).default('active'),
      ...filters,
      ...field.page,
    }),
    output: z.object({ memories: z.array(memoryRecord), ...field.nextCursor, notices }),
    effect: 'reads',
    tool: true,
  },
  publish: {
    summary: 'Share one of your private memories',
    description:
      'Call this when the user wants the team to see one of their private memories. A shared copy takes ' +
      'its place, without its private history. In a PROTECTED pool the copy is proposed.',
    input: z.strictObject({ id: field.id, ...field.changeOptions }),
    output: changeRecord,
    effect: 'adds',
    tool: true,
  },
  fact_supersede: {
    summary: 'Replace a memory with a successor',
    description:
      'Call this when a stored memory has changed and you know what holds now. The old text stays as ' +
      'history. The successor keeps its visibility, and its kind, title, tags, key, scope and paths unless you ' +
      'give new ones.',
    input: changeOfOne.extend({ text: field.longText, ...field.memoryDetails }),
    output: changeRecord,
    effect: 'retires',
    tool: true,
  },
  fact_invalidate: {
    summary: 'Retire a memory that no longer holds',
    description:
      'Call this when you have confirmed that a memory is wrong or obsolete and nothing replaces it. ' +
      'Give the reason. fact_reactivate undoes it.',
    input: changeOfOne,
    output: changeRecord,
    effect: 'retires',
    tool: true,
  },
  fact_reactivate: {
    summary: 'Bring a retired memory back',
    description: 'Call this when a memory was invalidated or superseded by mistake. It is compared again.',
    input: changeOfOne,
    output: changeRecord,
    effect: 'adds',
    tool: true,
  },
  fact_history: {
    summary: 'Show how a memory came to be, oldest first',
    description: 'Call this to learn what a memory replaced or was replaced by, who changed it, and why.',
    input: z.strictObject({ id: field.id }),
    output: z.object({
      chain: z.array(memoryRecord.extend({ status_changes: z.array(statusChangeRecord) })),
      notices,
    }),
    effect: 'reads',
    tool: true,
  },
  command_get: {
    summary: 'Get the outcome of one of your changes',
    description:
      'Call this after a change came back as queued or with checked: false, to learn how it ended.',
    input: z.strictObject({
      id: field.id.describe("The change's command_id."),
      wait_ms: field.waitMs.default(0).describe('How long to wait for the outcome and the comparison.'),
    }),
    output: changeRecord,
    effect: 'reads',
    tool: true,
  },
} satisfies Record<string, Declaration>;
