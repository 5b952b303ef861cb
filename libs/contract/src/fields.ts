import { z } from 'zod';
import { LIMITS, MEMORY_KINDS } from './vocabulary';

/** Postgres can hold neither a NUL nor half a surrogate pair, and dropping them would change the text. */
const storable = (): z.ZodString =>
  z
    .string()
    .refine((value) => !value.includes('\0'), 'contains a NUL character')
    .refine((value) => value.isWellFormed(), 'contains half of a surrogate pair');

const notBlank = (): z.ZodString => storable().refine((value) => /[^\s\p{Cf}]/u.test(value), 'is empty');

export const shortText = (maxLength: number): z.ZodString => notBlank().max(maxLength);

export const longText = notBlank().refine((value) => Buffer.byteLength(value) <= LIMITS.textBytes, {
  error: `is longer than ${LIMITS.textBytes / 1024} KB`,
  params: { tooLarge: true },
});

export const id = shortText(100);

export const ids = z.array(id).max(LIMITS.batchItems);

export const name = z
  .string()
  .normalize()
  .max(64)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._@+-]*$/u,
    'must start with a letter or digit, and hold only those and . _ @ + -',
  );

export const pool = name.optional().describe('The pool. Optional if the token has a default or only one.');

export const reason = shortText(2000);

/** A date alone is midnight UTC. A time must carry its offset, as no zone could be guessed. */
export const instant = z
  .union([z.iso.datetime({ offset: true }), z.iso.datetime({ offset: true, precision: -1 }), z.iso.date()], {
    error: 'must be a date (2026-03-01) or a time with its offset (2026-03-01T09:30:00+01:00)',
  })
  .refine((value) => {
    const year = new Date(value).getUTCFullYear();
    return !(year < 1000 || year > 9999);
  }, 'is not between the years 1000 and 9999');

export const scope = z.strictObject({
  service: shortText(200).optional(),
  environment: shortText(200).optional(),
  branch: shortText(200).optional(),
});
export type Scope = z.infer<typeof scope>;

export const source = z.strictObject({
  repo: shortText(500).optional(),
  path: shortText(1000).optional(),
  line: z.int32().min(1).optional(),
  commit: shortText(100).optional(),
  url: shortText(2000).optional(),
});
export type Source = z.infer<typeof source>;

export const tags = z.array(shortText(100)).max(50);

export const path = shortText(1000);

export const memoryDetails = {
  kind: z
    .enum(MEMORY_KINDS)
    .optional()
    .describe('What it is; note if left out. Use rule for must and never.'),
  title: shortText(300).optional(),
  tags: tags.optional(),
  key: shortText(200).optional().describe('Names a changing fact: remembering the key again supersedes it.'),
  scope: scope.optional().describe('Where it holds. Memories with different scopes never conflict.'),
  as_of: instant.optional().describe('When it became true; now if left out.'),
  source: source.optional().describe('Where it comes from.'),
  paths: z.array(path).max(100).optional().describe('The files, folders or globs that it governs.'),
};
export type MemoryDetails = z.infer<z.ZodObject<typeof memoryDetails>>;

export const waitMs = z.int().min(0).max(LIMITS.waitMs);

export const idempotencyKey = shortText(200)
  .optional()
  .describe('Makes a retry safe: the same key returns the first outcome.');

export const changeOptions = {
  idempotency_key: idempotencyKey,
  wait_ms: waitMs.default(5000).describe('How long to wait for the comparison; 0 returns on commit.'),
};

export const page = {
  limit: z.int().min(1).max(LIMITS.pageSize).default(50),
  cursor: shortText(500).optional().describe('The next_cursor of the page before.'),
};
export type PageRequest = z.infer<z.ZodObject<typeof page>>;

export const nextCursor = { next_cursor: z.string().nullable() };
