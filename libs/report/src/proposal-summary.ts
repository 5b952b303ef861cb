import type { Proposal } from '@lorepool/contract/light';

const VERBS = {
  add: 'adds',
  supersede: 'replaces',
  invalidate: 'retires',
  reactivate: 'brings back',
  move: 'moves',
};
const BATCHES = { import: 'Import', undo: 'Undone import', publish: 'Published import' };
const TOLD_BY_THEIR_TEXT = 3;

/** Whether its first text would say too little of it. */
export function isBulk({ batch, change_count: count }: Proposal): boolean {
  return batch !== null || count > TOLD_BY_THEIR_TEXT;
}

/** Such as "Import: adds 40, retires 2, from github.com/acme/shop". It holds users' text, and is not yet inert. */
export function summaryOf({ batch, change_count: count, change_summary: actions }: Proposal): string {
  const done = Object.entries(VERBS).flatMap(([action, verb]) =>
    actions[action] ? `${verb} ${actions[action]}` : [],
  );
  if (batch === null) return `${count} changes: ${done.join(', ')}`;
  return `${BATCHES[batch.kind]}: ${done.join(', ')}, from ${batch.source}`;
}
