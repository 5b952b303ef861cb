import { NEEDS_WRITER, reason, type Rules } from '../vocabulary';

/** A code index is read by whoever reads the memory that admits it. To refresh that memory is to change the index. */
export function codeRules({ can, cannot, as, actor }: Rules): void {
  const admission = { visibility: 'shared', status: 'active' } as const;

  cannot('refresh', 'Memory').because(NEEDS_WRITER);
  cannot('refresh', 'Memory', { poolId: as('writer', 'PROTECTED') }).because(
    reason(
      "In a PROTECTED pool only an approver's personal token refreshes a shared index.",
      'Ask an approver, or index with --private to keep an index of your own.',
    ),
  );
  cannot('refresh', 'Memory', { poolId: as('approver', 'PROTECTED') }).because(
    reason(
      'This is an agent token, and in a PROTECTED pool only your personal token refreshes a shared index.',
      'Set LOREPOOL_TOKEN to your personal token. Or unset it, and run this at a terminal where you are logged in.',
    ),
  );
  cannot('refresh', 'Memory', { poolId: as('writer', 'ISOLATED') }).because(
    reason(
      'In an ISOLATED pool only whoever published an index refreshes it.',
      'Index again, for a private index of your own.',
    ),
  );
  can('refresh', 'Memory', { ...admission, visibility: 'private', poolId: as('writer'), authorId: actor.id });
  can('refresh', 'Memory', { ...admission, poolId: as('writer', 'FULL') });
  can('refresh', 'Memory', { ...admission, poolId: as('writer', 'ISOLATED'), authorId: actor.id });
  // A refresh puts text before the team that nobody reviews, which a hijacked agent must not be able to do.
  if (actor.token.kind === 'personal')
    can('refresh', 'Memory', { ...admission, poolId: as('approver', 'PROTECTED') });
}
