import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { authorRecord, errorRecord, maskedSecrets, memoryRecord, notices, time } from '../records';
import { CHANGE_ACTIONS, LIMITS, MEMORY_KINDS, PROPOSAL_STATUSES, VISIBILITIES } from '../vocabulary';

const FRONT_MATTER_CHARACTERS = 16_384;
/** A path is part of an index's entry, which Postgres keeps to 2,704 bytes. */
const PATH_BYTES = 2000;

const relativePath = field.path
  .refine(
    (path) => path === '.' || path.split('/').every((part) => !['', '.', '..'].includes(part)),
    "must lead down from the source's root, with / between its parts",
  )
  .refine((path) => Buffer.byteLength(path) <= PATH_BYTES, `is longer than ${PATH_BYTES} bytes`);
const line = z.int32().min(1);
const batchId = field.id.describe("The batch's id.");

const fileEntry = z.strictObject({
  path: relativePath,
  state: z
    .enum(['read', 'partial', 'unreadable', 'folder'])
    .describe('What is under a folder and not listed is gone. Nothing partial or unreadable is retired.'),
  hash: field.shortText(100).optional().describe('Changes whenever its items do.'),
});
export type ImportFile = z.infer<typeof fileEntry>;

const item = z.strictObject({
  path: relativePath,
  position: z.int32().min(0).describe("Its place among the file's items."),
  line,
  row_id: field.shortText(200).optional().describe('Stays the same when its text is edited.'),
  text: field.longText,
  ...field.memoryDetails,
  kind: z.enum([...MEMORY_KINDS, 'background', 'commit']),
  dated: z.boolean().optional().describe('Whether the document itself states as_of.'),
  rejected: z.boolean().optional(),
  front_matter: field.shortText(FRONT_MATTER_CHARACTERS).optional().describe('A JSON object, as text.'),
  exported: z.boolean().optional().describe('It is from an export, and keeps the source that it gives.'),
  history: z.enum(['superseded', 'invalid']).optional(),
  successor: z.strictObject({ path: relativePath, line: line.optional() }).optional(),
});
export type ImportItem = z.infer<typeof item>;

const firstCommit = field.shortText(100).optional().describe('Tells a repository that has no remote.');

const checkout = z.strictObject({
  branch: field.shortText(300).optional(),
  commit: field.shortText(100),
  committed_at: field.instant,
  first_commit: firstCommit,
});
export type Checkout = z.infer<typeof checkout>;

const counts = z.object({
  added: z.int(),
  changed: z.int(),
  retired: z.int(),
  moved: z.int(),
  history: z.int().describe('Stored as history, or turned into it.'),
  restored: z.int(),
  kept_retired: z.int().describe('Left out, because a person retired the same text.'),
});
export type ImportCounts = z.infer<typeof counts>;

const batchRecord = z.object({
  id: z.string(),
  pool: z.string(),
  kind: z.enum(['import', 'undo', 'publish']),
  subject_id: z.string().nullable().describe('The batch that it undoes or publishes.'),
  source: z.string(),
  checkout: checkout.nullable(),
  author: authorRecord,
  created_at: time,
  visibility: z.enum(VISIBILITIES).describe('Of its memories.'),
  status: z
    .enum(['preview', 'unchanged', 'running', 'stored', 'proposed', 'undone', 'failed'])
    .or(z.enum(PROPOSAL_STATUSES).exclude(['pending', 'approved'])),
  proposal_id: z.string().nullable(),
  counts,
  progress: z.object({ done: z.int(), total: z.int() }),
  error: errorRecord.nullable(),
});
export type Batch = z.infer<typeof batchRecord>;

const previewedChange = z.object({
  action: z.enum(CHANGE_ACTIONS),
  counted_as: counts.keyof(),
  text: z.string(),
  was: z.string().nullable().describe('The text that it replaces.'),
  source: field.source.nullable(),
});
export type PreviewedChange = z.infer<typeof previewedChange>;

const oneBatch = z.object({ batch: batchRecord, notices });

const exportedMemory = memoryRecord.extend({ front_matter: z.record(z.string(), z.unknown()).nullable() });
export type ExportedMemory = z.infer<typeof exportedMemory>;

export const importOperations = {
  import_start: {
    summary: 'Open a batch of documents from one source',
    description: 'import_upload fills it, and import_run carries it out. Until then it changes nothing.',
    input: z.strictObject({
      pool: field.pool,
      source: field.shortText(500).describe('The repository or folder, under the same name for everyone.'),
      first_commit: firstCommit,
      private: z.boolean().optional().describe('Keep it to yourself, whatever the mode of the pool.'),
    }),
    output: z.object({
      id: z.string(),
      checkout: checkout.nullable().describe('What the source was last imported from.'),
      running_id: z.string().nullable().describe('A batch of this source that must end before this can run.'),
      paths: z.array(z.string()).describe('The files that the pool has of this source.'),
    }),
    effect: 'adds',
    tool: false,
  },
  import_upload: {
    summary: 'Add files or their items to an open batch',
    description: 'List every file, then send the items of those that are wanted. A call may be repeated.',
    input: z.strictObject({
      id: batchId,
      files: z.array(fileEntry).max(LIMITS.batchItems).default([]),
      items: z.array(item).max(LIMITS.batchItems).default([]),
    }),
    output: z.object({
      wanted: z.array(z.string()).describe('Of these files, those that have changed.'),
      masked: maskedSecrets,
    }),
    effect: 'adds',
    tool: false,
  },
  import_run: {
    summary: 'Work out what a batch changes, and start on it',
    description: 'Its changes commit together, or become one proposal. import_get follows it.',
    input: z.strictObject({
      id: batchId,
      checkout: checkout.optional(),
      follows: field.shortText(100).optional().describe("import_start's commit, if the checkout holds it."),
      missing: z
        .array(relativePath)
        .max(LIMITS.batchItems)
        .optional()
        .describe(
          "Of import_start's paths, those that are gone outside the batch's folders. Only a rename counts.",
        ),
      switch: z.boolean().optional().describe('Follow this checkout, though it is another branch or behind.'),
      prune: z.boolean().optional().describe('Allow retiring over a tenth of what the paths gave.'),
      dry_run: z.boolean().optional().describe('List the changes, and drop the batch.'),
    }),
    output: oneBatch.extend({ changes: z.array(previewedChange).describe('Only for a dry run.') }),
    effect: 'retires',
    tool: false,
  },
  import_get: {
    summary: 'Read one batch',
    description: 'While it runs, this waits for its next step.',
    input: z.strictObject({ id: batchId, wait_ms: field.waitMs.default(0) }),
    output: oneBatch,
    effect: 'reads',
    tool: false,
  },
  import_list: {
    summary: "List a pool's batches, newest first",
    description: "The shared ones and your own. Another's proposed batch is listed once it is approved.",
    input: z.strictObject({ pool: field.pool, ...field.page }),
    output: z.object({
      batches: z.array(batchRecord),
      sources: z.array(z.string()).describe('Those of all pages.'),
      ...field.nextCursor,
    }),
    effect: 'reads',
    tool: false,
  },
  import_undo: {
    summary: 'Undo a batch',
    description:
      'It retires what the batch added and brings back what it retired, but leaves what people have ' +
      'changed since. In a PROTECTED pool that is one proposal.',
    input: z.strictObject({ id: batchId }),
    output: oneBatch,
    effect: 'retires',
    tool: false,
  },
  import_publish: {
    summary: 'Share one of your private batches',
    description: 'Shared copies take the place of its memories. In a PROTECTED pool that is one proposal.',
    input: z.strictObject({ id: batchId }),
    output: oneBatch,
    effect: 'adds',
    tool: false,
  },
  memory_export: {
    summary: "Read a pool's memories for an export, oldest first",
    description: 'The active shared ones, with the front matter that they were imported with.',
    input: z.strictObject({
      pool: field.pool,
      private: z.boolean().optional().describe('Your private memories as well.'),
      history: z.boolean().optional().describe('Superseded and invalid memories as well.'),
      ...field.page,
    }),
    output: z.object({ pool: z.string(), memories: z.array(exportedMemory), ...field.nextCursor, notices }),
    effect: 'reads',
    tool: false,
  },
} satisfies Record<string, Declaration>;
