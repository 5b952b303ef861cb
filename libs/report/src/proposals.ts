import type { Proposal } from '@lorepool/contract/light';
import { formatConflicts } from './conflicts';
import { inline, quoted } from './inert';
import { formatContent } from './memories';
import { isBulk, summaryOf } from './proposal-summary';
import { counted, fields, formatAuthor, formatDay, lines } from './parts';

export function formatProposal(proposal: Proposal): string {
  const { id, pool, status, author, changes, votes, conflicts } = proposal;
  const approvals = `${votes.filter(({ approve }) => approve).length} of ${counted(proposal.required_approvals, 'approval')}`;
  const summary = lines(
    fields(id, pool, status, formatAuthor(author), formatDay(proposal.created_at), approvals),
    isBulk(proposal) && `  ${inline(summaryOf(proposal))}`,
    ...changes.map(formatProposedChange),
    changes.length < proposal.change_count &&
      `  These are ${changes.length} of its ${proposal.change_count} changes. proposal_get with offset gives the others.`,
    ...votes.map(
      ({ user, approve, reason }) =>
        `  ${user} voted ${approve ? 'for' : 'against'} it${reason === null ? '.' : `: ${inline(reason)}`}`,
    ),
    status === 'pending' && `  ${formatComparison(proposal)}`,
  );
  return [summary, ...formatConflicts(conflicts)].join('\n\n');
}

/** One that is not yet checked never looks clean. */
export function formatComparison({ conflicts, checked }: Proposal): string {
  const [worst] = conflicts;
  const found =
    worst &&
    `${counted(conflicts.length, 'conflict')}, ${conflicts.length > 1 ? 'up to ' : ''}${worst.severity}`;
  return checked ? (found ?? 'no conflicts') : [found, 'not checked yet'].filter(Boolean).join('; ');
}

function formatProposedChange({ action, memory, targets, reason }: Proposal['changes'][number]): string {
  return lines(
    ...targets.map(({ id, text, author }) =>
      lines(`  ${action} ${id} by ${formatAuthor(author)}:`, quoted(text, '  ')),
    ),
    memory &&
      action !== 'reactivate' &&
      lines(`  ${action === 'add' ? 'add' : 'with'} this ${memory.kind}:`, formatContent(memory)),
    reason !== null && `  reason: ${inline(reason)}`,
  );
}
