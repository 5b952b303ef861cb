import { z } from 'zod';
import { scope, source } from './fields';
import {
  ALL_KINDS,
  CHANGE_ACTIONS,
  CONFLICT_KINDS,
  CONFLICT_STATUSES,
  MEMORY_STATUSES,
  MODES,
  PROPOSAL_STATUSES,
  ROLES,
  SEVERITIES,
  TOKEN_KINDS,
  VISIBILITIES,
  WEBHOOK_EVENTS,
} from './vocabulary';

export const time = z.string().meta({ format: 'date-time' });

export const notices = z.array(z.string()).describe('What the caller should know about this result.');

export const errorRecord = z.object({ code: z.string(), message: z.string(), hint: z.string() });

export const authorRecord = z.object({ user: z.string(), token_label: z.string().nullable() });
export type Author = z.infer<typeof authorRecord>;

const content = {
  text: z.string(),
  kind: z.enum(ALL_KINDS),
  title: z.string().nullable(),
  tags: z.array(z.string()),
  key: z.string().nullable(),
  scope: scope.nullable(),
  source: source.nullable(),
  as_of: time,
  paths: z.array(z.string()).describe("The files, folders and globs that it governs, or a commit's files."),
  rejected: z.boolean().describe('An option that was considered and turned down. It is no rule.'),
};

export const memoryRecord = z.object({
  id: z.string(),
  pool: z.string(),
  ...content,
  author: authorRecord,
  created_at: time,
  status: z.enum(MEMORY_STATUSES),
  visibility: z.enum(VISIBILITIES),
  artifact: z.boolean().describe('Published in an ISOLATED pool.'),
  published_as: z.string().nullable().describe('On a private memory: its shared copy.'),
  supersedes: z.array(z.string()),
  superseded_by: z.array(z.string()),
  disputed_by: z.array(z.string()).describe('The memories that it has an open conflict with.'),
});
export type Memory = z.infer<typeof memoryRecord>;

export const staleRecord = z.object({
  repo: z.string(),
  path: z.string(),
  symbol: z.string().nullable(),
  change: z.enum(['changed', 'gone']),
  at: time.describe('When the index saw it.'),
});
export type Stale = z.infer<typeof staleRecord>;

export const statusChangeRecord = z.object({
  status: z.enum(MEMORY_STATUSES),
  at: time,
  by: z.string(),
  reason: z.string().nullable(),
});

const sideRecord = z.object({
  id: z.string().describe("A memory's id, a pending proposal's id, or `plan`."),
  type: z.enum(['memory', 'proposal', 'plan']),
  text: z.string(),
  span: z.array(z.int()).length(2).describe('The clashing words: [start, end) in UTF-16 units.'),
  author: authorRecord,
  source: source.nullable(),
  as_of: time,
  visibility: z.enum(VISIBILITIES),
});
export type ConflictSide = z.infer<typeof sideRecord>;

export const conflictRecord = z.object({
  id: z.string(),
  status: z.enum(CONFLICT_STATUSES),
  severity: z.enum(SEVERITIES),
  kind: z.enum(CONFLICT_KINDS),
  confidence: z.number(),
  explanation: z.string(),
  update: z.boolean().describe('Side b reads as an update of side a, which it should probably supersede.'),
  a: sideRecord.describe('The earlier side, by as_of.'),
  b: sideRecord,
});
export type Conflict = z.infer<typeof conflictRecord>;

export const maskedSecrets = z.array(z.string()).describe('The kinds of secret that were masked.');

export const changeRecord = z.object({
  status: z.enum(['stored', 'proposed', 'duplicate', 'queued', 'refused']),
  command_id: z.string(),
  id: z.string().optional(),
  proposal_id: z.string().optional(),
  proposal_status: z
    .enum(PROPOSAL_STATUSES)
    .optional()
    .describe('In command_get: where a vote left its proposal.'),
  visibility: z.enum(VISIBILITIES).optional(),
  conflicts: z.array(conflictRecord),
  checked: z.boolean().describe('False while the comparison is still to come.'),
  masked: maskedSecrets,
  notices,
  error: errorRecord.optional().describe('Why it was refused; only in remember_many and command_get.'),
});
export type Change = z.infer<typeof changeRecord>;

export const proposalRecord = z.object({
  id: z.string(),
  pool: z.string(),
  status: z.enum(PROPOSAL_STATUSES),
  author: authorRecord,
  created_at: time,
  closed_at: time.nullable(),
  required_approvals: z.int(),
  changes: z
    .array(
      z.object({
        action: z.enum(CHANGE_ACTIONS),
        memory: z.object(content).nullable().describe('What it would add.'),
        targets: z.array(z.object({ id: z.string(), text: z.string(), author: authorRecord })),
        reason: z.string().nullable(),
        id: z.string().nullable().describe('The memory, once approved.'),
      }),
    )
    .describe('The first of them, if change_count is higher. proposal_get with offset gives the rest.'),
  change_count: z.int(),
  change_summary: z.record(z.string(), z.int()).describe('How many of its changes have each action.'),
  batch: z
    .object({ id: z.string(), kind: z.enum(['import', 'undo', 'publish']), source: z.string() })
    .nullable()
    .describe('The batch of documents that it is.'),
  votes: z.array(
    z.object({
      user: z.string(),
      approve: z.boolean(),
      reason: z.string().nullable(),
      at: time,
      supersede: z.array(z.string()).describe('The memories that the voter wants it to replace as well.'),
    }),
  ),
  conflicts: z.array(conflictRecord),
  checked: z.boolean(),
  expires_at: time.nullable().describe('While it is pending, in a pool that expires proposals.'),
  allowed: z
    .array(z.enum(['approve', 'reject', 'edit', 'withdraw']))
    .describe('What the caller may do with it.'),
});
export type Proposal = z.infer<typeof proposalRecord>;

export const poolRecord = z.object({
  name: z.string(),
  mode: z.enum(MODES),
  required_approvals: z.int(),
  self_approval: z.boolean(),
  proposal_expiry_days: z.number().nullable(),
  archived: z.boolean(),
  role: z.enum(ROLES).nullable().describe("The caller's; null for an admin who is no member."),
  created_at: time,
});
export type Pool = z.infer<typeof poolRecord>;

export const webhookRecord = z.object({
  origin: z.string().describe('Where it goes. The rest of the address is a secret, and is never shown.'),
  events: z.array(z.enum(WEBHOOK_EVENTS)),
  min_severity: z.enum(SEVERITIES),
  include_text: z.boolean(),
  last_call: z.object({ at: time, error: z.string().nullable() }).nullable(),
});
export type Webhook = z.infer<typeof webhookRecord>;

export const summaryRecord = z.object({
  total: z.int(),
  critical: z.int(),
  high: z.int(),
  medium: z.int(),
  low: z.int(),
});

export const userRecord = z.object({
  name: z.string(),
  admin: z.boolean(),
  disabled: z.boolean(),
  created_at: time,
});
export type User = z.infer<typeof userRecord>;

export const memberRecord = z.object({ user: z.string(), role: z.enum(ROLES), disabled: z.boolean() });

export const tokenRecord = z.object({
  id: z.string(),
  user: z.string(),
  kind: z.enum(TOKEN_KINDS),
  label: z.string().nullable(),
  pools: z.array(z.string()).nullable().describe("Null means all of its person's pools."),
  default_pool: z.string().nullable(),
  read_only: z.boolean(),
  issued_by: z.string(),
  created_at: time,
  expires_at: time.nullable(),
  revoked_at: time.nullable(),
});
export type Token = z.infer<typeof tokenRecord>;

export const auditRecord = z.object({
  id: z.string(),
  at: time,
  action: z.string(),
  actor: authorRecord,
  pool: z.string().nullable(),
  user: z.string().nullable().describe('The person whom it concerns.'),
  target_id: z.string().nullable(),
  details: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
