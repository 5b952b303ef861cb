import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { changeRecord, notices, time } from '../records';
import { LIMITS, VISIBILITIES } from '../vocabulary';
import { otherPools } from './memories';

const line = (maxLength: number): z.ZodString =>
  field.shortText(maxLength).regex(/^\P{Cc}*$/u, 'contains a control character');

const repo = line(200);
const branch = line(200);
const commit = z.string().regex(/^[0-9a-f]{40,64}$/, 'must be the whole hash of a commit');
const path = line(LIMITS.codePathLength).refine(
  (value) => value.split('/').every((part) => !['', '.', '..'].includes(part)),
  'must lead from the root of the repository, with forward slashes',
);

const target = {
  pool: field.pool,
  repo,
  branch: branch.optional().describe('Left out for a folder that git does not track.'),
  private: z.boolean().optional().describe('Keep it to yourself, whatever the mode of the pool.'),
};

const fileText = z
  .string()
  .refine((value) => !value.includes('\0') && value.isWellFormed(), 'is not text')
  .max(LIMITS.codeFileBytes);
const outline = fileText.describe('A line for each: its first line, its last line and any symbol.');
const changedAt = field.instant.optional().describe('When it happened; now if left out.');

const codeFile = z.strictObject({
  path,
  text: fileText,
  chunks: outline,
  definitions: outline.optional().describe('Like chunks. Left out where a syntax error hides them.'),
  changed_at: changedAt,
});
export type CodeFile = z.infer<typeof codeFile>;

const removedFile = z.strictObject({
  path,
  still_exists: z.boolean().optional().describe('It is only left out, so no memory is stale for it.'),
  changed_at: changedAt,
});
export type RemovedFile = z.infer<typeof removedFile>;

const indexRecord = z.object({
  id: z.string(),
  pool: z.string(),
  repo: z.string(),
  branch: z.string().nullable(),
  status: z.enum(['active', 'pending', 'unfinished']),
  visibility: z.enum(VISIBILITIES),
  memory_id: z
    .string()
    .nullable()
    .describe('Its admission. Publish or invalidate that to do so to the index.'),
  proposal_id: z.string().nullable().describe('While this is pending, the index cannot change.'),
  commit: z.string().nullable(),
  committed_at: time.nullable(),
  refreshed_at: time.nullable(),
  files: z.int(),
  chunks: z.int(),
  unembedded: z.int().describe('How many chunks are found by keywords alone so far.'),
  fingerprint: z.string().describe('The same for any two indexes with the same files.'),
});
export type CodeIndex = z.infer<typeof indexRecord>;

const resultRecord = z.object({
  pool: z.string(),
  repo: z.string(),
  branch: z.string().nullable(),
  path: z.string(),
  first_line: z.int(),
  last_line: z.int(),
  symbol: z.string().nullable(),
  language: z.string(),
  text: z.string(),
  score: z.number(),
});
export type CodeResult = z.infer<typeof resultRecord>;

export const codeOperations = {
  code_search: {
    summary: "Search the team's indexed code",
    description:
      'Call this to find where something is defined or done, also in repositories that you have not ' +
      'checked out. Ask in plain words, or by a symbol, part of one, or a path. It returns whole functions ' +
      'and classes as they were last indexed. For why the code is as it is, use recall.',
    input: z.strictObject({
      query: field.longText,
      pool: field.name.optional().describe("If left out: the token's default pool, else all of its pools."),
      also: otherPools,
      repo: repo.optional(),
      branch: branch.optional(),
      path: field.path.optional().describe('Only this file or folder, or what matches this glob.'),
      language: line(40).optional().describe('Such as typescript, python or markdown, or an extension.'),
      limit: field.page.limit.unwrap().default(10),
    }),
    output: z.object({ results: z.array(resultRecord), method: z.enum(['hybrid', 'keywords']), notices }),
    effect: 'reads',
    tool: true,
  },
  code_list: {
    summary: "List a pool's code indexes",
    description: 'Lists those that you can search, and those in a proposal that you can read.',
    input: z.strictObject({ pool: field.pool, ...field.page }),
    output: z.object({ indexes: z.array(indexRecord), ...field.nextCursor }),
    effect: 'reads',
    tool: false,
  },
  code_manifest: {
    summary: 'List the files of the index that you would refresh',
    description: '`lorepool index` calls this to learn what has changed.',
    input: z.strictObject({ ...target, cursor: path.optional() }),
    output: z.object({
      index: indexRecord.nullable().describe('Null if there is none yet, and after the first page.'),
      files: z.array(z.object({ path: z.string(), hash: z.string() })),
      ...field.nextCursor,
    }),
    effect: 'reads',
    tool: false,
  },
  code_update: {
    summary: 'Put files into a code index, and take files out',
    description:
      '`lorepool index` calls this for each batch. The last one admits a new index, as the mode of the pool says.',
    input: z.strictObject({
      ...target,
      index: field.id.optional().describe('From code_manifest, or the batch before. Left out to start one.'),
      base: commit.optional().describe('The commit that code_manifest gave.'),
      commit: commit.optional(),
      committed_at: field.instant.optional(),
      files: z.array(codeFile).max(LIMITS.batchItems).default([]),
      removed: z.array(removedFile).max(LIMITS.batchItems).default([]),
      last: z.boolean().default(false),
    }),
    output: changeRecord.extend({ index: z.string() }),
    effect: 'adds',
    tool: false,
  },
} satisfies Record<string, Declaration>;
