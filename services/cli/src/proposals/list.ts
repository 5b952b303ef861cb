import { allPages } from '@lorepool/client';
import type { Proposal, ProposalStatus } from '@lorepool/contract/light';
import { counted, formatAuthor, formatComparison, formatDay, inline, lines } from '@lorepool/report';
import { formatAge } from '@lorepool/report/browser';
import type { Command } from 'commander';
import { connect } from '../connection';
import { print, table } from '../output';
import { previewOf } from '../views/preview';
import { mentionReports } from '../views/reports';
import { explainEmptyQueue, fetchQueue } from './queue';

export interface ListFlags {
  pool?: string;
  status?: ProposalStatus | 'all';
  mine?: boolean;
}

export async function listProposals(command: Command, { pool, mine, ...flags }: ListFlags): Promise<void> {
  const call = connect(command);
  const status = flags.status ?? (mine ? 'all' : undefined);
  const pages = await allPages((page) => call('proposal_list', { pool, status, mine, ...page }));
  const proposals = pages.flatMap((page) => page.proposals);
  print(command, { proposals }, () => {
    const [head = '', ...rows] = table(
      ['ID', 'AUTHOR', 'DATE', 'STATE', 'CHANGE'],
      proposals.map((proposal) => [
        proposal.id,
        formatAuthor(proposal.author),
        formatDay(proposal.created_at),
        proposal.status === 'pending'
          ? (mine ? 'pending: ' : '') + formatComparison(proposal)
          : proposal.status,
        previewOf(proposal),
      ]),
      'No proposals.',
    ).split('\n');
    return lines(head, ...proposals.flatMap((proposal, index) => [rows[index], ...objectionsTo(proposal)]));
  });
}

/** In full and below its row, as a reason is what its author must read. */
function objectionsTo({ votes }: Proposal): string[] {
  return votes.flatMap(({ user, approve, reason }) =>
    approve || reason === null ? [] : inline(`  reason from ${user}: ${reason}`),
  );
}

/** What `review` does without a terminal. */
export async function printQueue(command: Command, pool: string | undefined): Promise<void> {
  const call = connect(command);
  const proposals = await fetchQueue(call, pool);
  const whenEmpty = proposals.length === 0 ? await explainEmptyQueue(call) : '';
  const reports = await mentionReports(call, pool);
  print(command, { proposals, total: proposals.length }, () => {
    const rows = proposals.map((proposal, index) => [
      proposal.id,
      proposal.pool,
      formatAuthor(proposal.author),
      formatAge(proposal.created_at),
      formatComparison(proposal) + (proposal.group === proposals[index - 1]?.group ? '; near-repeat' : ''),
      previewOf(proposal),
    ]);
    return lines(
      table(['ID', 'POOL', 'AUTHOR', 'AGE', 'STATE', 'CHANGE'], rows, whenEmpty),
      rows.length > 0 &&
        `\n${counted(rows.length, 'proposal waits', 'proposals wait')} for your vote. ` +
          'Run this at a terminal, or use `lorepool proposals show|approve|reject`.',
      reports,
    );
  });
}
