import type { AbilityBuilder, ForcedSubject, MongoAbility } from '@casl/ability';
import type { Mode, Role } from '@lorepool/contract';
import type { Row } from '@lorepool/store';
import type { Actor, Membership } from './actor';

/** The fields that rules may ask about. Each is a column, so that every rule can become SQL. */
export interface Subjects {
  Pool: Pick<Row<'pool'>, 'id'>;
  Memory: Pick<Row<'memory'>, 'poolId' | 'authorId' | 'visibility' | 'status'>;
  Proposal: Pick<Row<'proposal'>, 'poolId' | 'authorId'>;
  Import: { poolId: string; authorId: string; visibility: Row<'memory'>['visibility'] };
  Conflict: Pick<Row<'conflict'>, 'poolId' | 'privateTo'>;
  Feedback: Pick<Row<'feedback'>, 'personId' | 'tokenKind'>;
  Command: Pick<Row<'command'>, 'poolId' | 'personId'>;
  Person: Pick<Row<'person'>, 'id'>;
  Token: Pick<Row<'token'>, 'id' | 'personId'>;
  /** Asked once for each of its pools. One for another machine has none. */
  Invite: Pick<Row<'invite'>, 'makerId' | 'makerTokenId'> & { poolId: string | null };
  Webhook: Pick<Row<'webhook'>, 'poolId'>;
  Audit: Pick<Row<'audit'>, 'poolId' | 'area' | 'actorId' | 'concernsId'>;
}
export type SubjectName = keyof Subjects;

/** `see` is for a pool's settings and members; `inspect` for people, tokens, invites, webhooks and the audit trail; `browse` for signing in to the dashboard. */
export const READING = ['read', 'see', 'inspect', 'browse'] as const;
export const WRITING = [
  'keep',
  'share',
  'publish',
  'propose',
  'change',
  'refresh',
  'withdraw',
  'rate',
] as const;
export const DECIDING = ['approve', 'reject', 'edit', 'dismiss'] as const;
export const ADMINISTERING = [
  'create',
  'administer',
  'orphan',
  'invite',
  'issue',
  'widen',
  'revoke',
  'erase',
] as const;
export const ACTIONS = [...READING, ...WRITING, ...DECIDING, ...ADMINISTERING];
export type Action = (typeof ACTIONS)[number];

type Subject = { [Name in SubjectName]: Subjects[Name] & ForcedSubject<Name> }[SubjectName];
export type Ability = MongoAbility<[Action, SubjectName | Subject | 'all']>;

/** What a file of rules is written with. A later rule overrides an earlier one. */
export interface Rules extends Pick<AbilityBuilder<Ability>, 'can' | 'cannot'> {
  actor: Actor;
  /** The pools within the token's reach where the actor has this role or a higher one, in these modes. */
  as: (role: Role, ...modes: Mode[]) => { $in: string[] };
  poolsWhere: (test: (membership: Membership) => boolean) => { $in: string[] };
  /** The admin's powers go only with a personal token that is not narrowed to some pools. */
  actsAsAdmin: boolean;
}

/** CASL keeps one string for a refusal; `access` splits it again. */
export function reason(message: string, hint: string): string {
  return `${message}\n${hint}`;
}

export const NEEDS_WRITER = reason('Your role in this pool only reads.', 'Ask an owner for the writer role.');
export const NEEDS_ADMIN = reason(
  'Only the admin may do this.',
  "Use the admin's personal token, and not one that is narrowed to some pools.",
);
