import { z } from 'zod';
import type { Declaration } from '../declaration';
import * as field from '../fields';
import {
  auditRecord,
  maskedSecrets,
  memberRecord,
  notices,
  poolRecord,
  summaryRecord,
  time,
  tokenRecord,
  userRecord,
} from '../records';
import { MODES, ROLES, TOKEN_KINDS } from '../vocabulary';

const administers = { effect: 'administers', tool: false } as const;
const oneUser = { input: z.strictObject({ name: field.name }), output: z.object({ user: userRecord }) };
const onePool = z.object({ pool: poolRecord });

const approvalSettings = {
  required_approvals: z.int().min(1).max(20).optional(),
  self_approval: z
    .boolean()
    .optional()
    .describe("While the pool has one approver, the author's vote counts."),
  proposal_expiry_days: z
    .number()
    .min(0)
    .max(3650)
    .optional()
    .describe('How long a proposal may wait; 0 for ever.'),
};

export const administrationOperations = {
  whoami: {
    summary: 'Show your person, token and pools',
    description: 'Call this when you do not know which pool to use, or why a call was refused.',
    input: z.strictObject({}),
    output: z.object({
      user: z.string(),
      admin: z.boolean(),
      token: tokenRecord,
      pools: z.array(poolRecord),
      notices: notices.optional(),
    }),
    effect: 'reads',
    tool: true,
  },
  user_create: {
    summary: 'Add a person',
    description: 'For the admin. Names are unique, whatever their letter case.',
    ...oneUser,
    ...administers,
  },
  user_disable: {
    summary: 'Lock a person out',
    description:
      'For the admin. Their tokens stop working and their votes stop counting; their memories stay. For a leaver, see user_offboard.',
    ...oneUser,
    ...administers,
  },
  user_enable: {
    summary: 'Let a disabled person back in',
    description: 'For the admin. Their tokens work again, unless revoked or expired.',
    ...oneUser,
    ...administers,
  },
  user_list: {
    summary: 'List people',
    description: 'For the admin.',
    input: z.strictObject(field.page),
    output: z.object({ users: z.array(userRecord), ...field.nextCursor }),
    effect: 'reads',
    tool: false,
  },
  token_issue: {
    summary: 'Issue a token',
    description:
      "The admin issues anyone's. Others issue their own, never wider than the one they call with, whose " +
      'pools and expiry it inherits. The token is shown once.',
    input: z.strictObject({
      user: field.name.optional().describe('Yourself if left out.'),
      kind: z.enum(TOKEN_KINDS),
      label: field.shortText(100).optional().describe("Shown beside the person's name on what it writes."),
      pools: z.array(field.name).min(1).max(200).optional(),
      default_pool: field.name.optional(),
      read_only: z.boolean().optional(),
      expires_at: field.instant.optional(),
    }),
    output: tokenRecord.extend({ token: z.string(), masked: maskedSecrets }),
    ...administers,
  },
  token_revoke: {
    summary: 'Revoke a token',
    description: "Your own, or anyone's for the admin. Changes that it has queued are refused.",
    input: z.strictObject({ id: field.id }),
    output: tokenRecord,
    ...administers,
  },
  token_list: {
    summary: 'List tokens, without their secrets',
    description: "Your own, with who issued each; everyone's for the admin.",
    input: z.strictObject({ user: field.name.optional(), ...field.page }),
    output: z.object({ tokens: z.array(tokenRecord), ...field.nextCursor }),
    effect: 'reads',
    tool: false,
  },
  login_link: {
    summary: 'Make a link that signs a browser in to the dashboard',
    description: 'For a personal token, whose rights the browser gets. It works once, within five minutes.',
    input: z.strictObject({}),
    output: z.object({
      path: z.string().describe("To follow the daemon's address."),
      url: z.string().nullable().describe('The whole link, if the daemon has a public URL.'),
      expires_at: time,
    }),
    ...administers,
  },
  pool_create: {
    summary: 'Create a pool',
    description: 'For the admin, who becomes its owner unless another is named.',
    input: z.strictObject({
      name: field.name,
      mode: z.enum(MODES),
      owner: field.name.optional(),
      ...approvalSettings,
    }),
    output: onePool,
    ...administers,
  },
  pool_update: {
    summary: "Change a pool's settings",
    description:
      'For an owner or the admin. A new mode exposes nothing private and approves nothing pending. ' +
      '`owner` makes that person an owner too.',
    input: z.strictObject({
      pool: field.pool,
      name: field.name.optional(),
      mode: z.enum(MODES).optional(),
      owner: field.name.optional(),
      ...approvalSettings,
    }),
    output: onePool,
    ...administers,
  },
  pool_archive: {
    summary: 'Make a pool read-only, or undo that',
    description: 'For an owner or the admin. Members still read and recall it.',
    input: z.strictObject({ pool: field.name, archived: z.boolean().default(true) }),
    output: onePool,
    ...administers,
  },
  pool_list: {
    summary: 'List your pools',
    description: 'Call this to learn which pools you can use, with the mode of each and your role in it.',
    input: z.strictObject(field.page),
    output: z.object({ pools: z.array(poolRecord), ...field.nextCursor, notices: notices.optional() }),
    effect: 'reads',
    tool: true,
  },
  pool_overview: {
    summary: "Count a pool's memories, proposals and conflicts",
    description: 'Each number holds only what you may read.',
    input: z.strictObject({ pool: field.pool, days: z.int().min(1).max(366).default(30) }),
    output: z.object({
      pool: poolRecord,
      memories: z.int().describe('Active ones.'),
      proposals: z.int().describe('Pending ones.'),
      conflicts: summaryRecord.describe('Open ones.'),
      feedback: z.int().describe('Open reports that a memory is wrong or outdated.'),
      timeline: z
        .array(z.object({ day: z.string(), opened: z.int(), closed: z.int() }))
        .describe(
          'Conflicts on each day in UTC, up to today. One that was reopened does not count as closed.',
        ),
      allowed: z.array(z.enum(['administer'])).describe('What the caller may do with the pool.'),
    }),
    effect: 'reads',
    tool: false,
  },
  member_add: {
    summary: 'Add a member, or change their role',
    description: 'For an owner or the admin.',
    input: z.strictObject({ pool: field.pool, user: field.name, role: z.enum(ROLES) }),
    output: z.object({ member: memberRecord }),
    ...administers,
  },
  member_remove: {
    summary: 'Remove a member',
    description:
      'For an owner or the admin. Their shared memories stay, and their private ones stay private.',
    input: z.strictObject({ pool: field.pool, user: field.name }),
    output: z.object({ member: memberRecord }),
    ...administers,
  },
  member_list: {
    summary: "List a pool's members",
    description: 'Call this to find who can approve a proposal or change a pool.',
    input: z.strictObject({ pool: field.pool, ...field.page }),
    output: z.object({ members: z.array(memberRecord), ...field.nextCursor, notices: notices.optional() }),
    effect: 'reads',
    tool: true,
  },
  audit_list: {
    summary: 'Read the audit trail, newest first',
    description:
      'Everyone sees what they did and what was done to their access. Owners see what is shared in their ' +
      'pools, and the admin sees administration. It holds no text of a memory.',
    input: z.strictObject({ pool: field.name.optional(), ...field.page }),
    output: z.object({ entries: z.array(auditRecord), ...field.nextCursor }),
    effect: 'reads',
    tool: false,
  },
} satisfies Record<string, Declaration>;
