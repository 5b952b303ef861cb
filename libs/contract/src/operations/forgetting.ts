import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import { notices, time, userRecord } from '../records';

const administers = { effect: 'administers', tool: false } as const;
const oneUser = { input: z.strictObject({ name: field.name }), output: z.object({ user: userRecord }) };
const dryRun = z.boolean().default(false).describe('Say what it would do, and do none of it.');

const erasure = {
  dry_run: z.boolean(),
  counts: z.object({
    memories: z.int(),
    proposals: z.int().describe('Those that lose a text. One that is pending goes stale.'),
    conflicts: z.int(),
    vectors: z.int(),
    keyword_rows: z.int(),
    graph_rows: z.int(),
    feedback: z.int(),
    code_indexes: z.int(),
    queued_commands: z.int(),
  }),
  may_remain: z.array(z.string()).describe('What may still hold the text.'),
};

const departure = z.object({
  ended: z.object({
    tokens: z.int(),
    oauth_grants: z.int(),
    sessions: z.int().describe('Dashboard sessions and sign-in links.'),
    invites: z.int().describe('Made by them, or for them.'),
    memberships: z.int(),
  }),
  pending_proposals: z.array(z.object({ id: z.string(), pool: z.string(), created_at: time })),
  pools: z
    .array(
      z.object({
        pool: z.string(),
        owners: z.int(),
        approvers: z.int().describe('Owners included.'),
        required_approvals: z.int(),
        lacks: z.array(z.enum(['owner', 'approver'])),
      }),
    )
    .describe('Those of their pools that are left without an owner, or with too few approvers.'),
  issued_tokens: z
    .array(z.object({ id: z.string(), user: z.string(), label: z.string().nullable() }))
    .describe("Other people's tokens that they issued, and so have seen. These still work."),
});

export const forgettingOperations = {
  memory_erase: {
    summary: 'Erase a memory for good',
    description:
      'Its copies and earlier versions go with it, and all that was derived from them. Later versions stay. ' +
      'For its author or an owner; in a PROTECTED pool only an owner erases what is shared. The counts hold ' +
      'only what you may read.',
    input: z.strictObject({
      id: field.id.describe("A memory's, or that of a proposal that was not approved."),
      keep_history: z.boolean().default(false).describe('Leave its earlier versions.'),
      dry_run: dryRun,
    }),
    output: z.object({
      ...erasure,
      ids: z.array(z.string()).describe('The memories and proposals that lose their text.'),
      kept: z
        .array(z.object({ id: z.string(), relation: z.enum(['copy', 'earlier_version', 'later_version']) }))
        .describe('Related memories that stay, and may hold some of the text.'),
    }),
    ...administers,
  },
  user_erase: {
    summary: 'Erase a person for good',
    description:
      'For an admin. It offboards them, and erases their private memories, their proposals that were not ' +
      'approved, their feedback and their name. It tells only totals, and a dry run is audited too.',
    input: z.strictObject({
      name: field.name,
      shared: z
        .boolean()
        .default(false)
        .describe('Also erase their shared memories, and the reasons they gave.'),
      dry_run: dryRun,
    }),
    output: departure.omit({ pending_proposals: true }).extend({
      ...erasure,
      user: userRecord.describe('Under the name that stands in for theirs, unless it is a dry run.'),
    }),
    ...administers,
  },
  user_offboard: {
    summary: "End a leaver's access",
    description:
      'For an admin. It disables them, and ends their tokens, grants, sessions, invites and memberships. ' +
      'Their shared memories and pending proposals stay, and their private memories stay private.',
    input: z.strictObject({ name: field.name, dry_run: dryRun }),
    output: departure.extend({ dry_run: z.boolean(), user: userRecord, notices }),
    ...administers,
  },
  user_promote: {
    summary: 'Make a person an admin',
    description: 'For an admin. The powers go with each of their personal tokens that is not narrowed.',
    ...oneUser,
    ...administers,
  },
  user_demote: {
    summary: "Withdraw a person's admin powers",
    description: 'For an admin. Another admin with a working token must be left.',
    ...oneUser,
    ...administers,
  },
} satisfies Record<string, Declaration>;
