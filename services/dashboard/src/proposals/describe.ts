import type { Proposal } from '@lorepool/contract/light';
import { isBulk, summaryOf } from '@lorepool/report/browser';
import type { Option } from '../ui/checklist';

export type ProposedChange = Proposal['changes'][number];

const HEADLINES = {
  add: 'Adds a memory',
  supersede: 'Replaces a memory',
  invalidate: 'Retires a memory',
  reactivate: 'Brings a memory back',
  move: 'Moves a memory',
};

export function headlineOf({ action, targets }: ProposedChange): string {
  const headline = HEADLINES[action];
  return targets.length > 1 ? headline.replace('a memory', `${targets.length} memories`) : headline;
}

/** The text that a proposal is known by. */
export function gistOf(proposal: Proposal): string {
  const [first] = proposal.changes;
  if (first === undefined || isBulk(proposal)) return summaryOf(proposal);
  const verb = { add: '', supersede: '', invalidate: 'Retire: ', reactivate: 'Bring back: ', move: 'Move: ' }[
    first.action
  ];
  return verb + (first.memory?.text ?? first.targets[0]?.text ?? '');
}

/** The memories that a proposal clashes with, and may be approved as the successor of. */
export function rivalsOf({ conflicts, change_count: count, batch }: Proposal): Option[] {
  if (count > 1 || batch) return [];
  const rivals = conflicts.flatMap(({ a, b, severity }) =>
    [a, b]
      .filter(({ type }) => type === 'memory')
      .map(({ id, text, author }) => ({ id, text, note: `${author.user} · ${severity} conflict` })),
  );
  return rivals.filter(({ id }, place) => rivals.findIndex((rival) => rival.id === id) === place);
}
