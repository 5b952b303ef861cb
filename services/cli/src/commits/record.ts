import { listCommits, openRepository, poolOf, recordCommits, type RecordReport } from '@lorepool/commits';
import { workTreeId } from '@lorepool/hooks';
import { counted, formatNotices, inline, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { print } from '../output';
import { showCount } from '../status-display';

export interface RecordFlags {
  pool?: string;
  since?: Date;
  limit?: number;
  dryRun?: boolean;
  listTrivial?: boolean;
  again?: boolean;
}

export async function record(revisions: string[], flags: RecordFlags, command: Command): Promise<void> {
  const repository = await openRepository(process.cwd());
  const { root } = repository;
  const hashes = await listCommits(root, { ...flags, revisions });
  const counter = showCount();
  const report = await recordCommits(connect(command), repository, hashes, {
    ...flags,
    pool: flags.pool ?? (await poolOf(root)),
    workTree: flags.dryRun ? undefined : await workTreeId(root),
    onProgress: (done, total) => counter.show('Recording', 'commits', done, total),
  }).finally(counter.finish);
  print(command, report, () => formatReport(report, flags.listTrivial === true));
}

function formatReport(report: RecordReport, listsTrivial: boolean): string {
  const { counts, dry_run: dryRun, left_out: leftOut, proposal_ids: proposalIds, route } = report;
  if (report.commits === 0) return 'There are no commits to record.';
  const trivial = leftOut.filter(({ reason }) => reason !== 'shallow');
  const row = (commit: string, ...rest: string[]): string => inline([commit.slice(0, 7), ...rest].join('  '));
  const line = (count: number, what: string): string | false => count > 0 && `  ${count} ${what}`;
  const was = dryRun ? 'would be ' : '';
  return lines(
    ...(dryRun ? report.sent.map(({ commit, subject }) => row(commit, subject)) : []),
    ...(listsTrivial
      ? leftOut.map(({ commit, reason, subject }) => row(commit, `left out (${reason})`, subject))
      : []),
    inline(`${counted(report.commits, 'commit')} of ${report.repo}, for the pool ${report.pool}:`),
    line(counts.recorded, `${was}recorded${route === 'private' ? ', for you alone' : ''}`),
    line(counts.proposed, `${was}proposed${dryRun ? '' : ` as ${proposalIds.join(', ')}`}`),
    line(counts.known, 'known already'),
    line(counts.waiting, 'waiting for an approver already'),
    line(counts.declined, 'rejected, withdrawn or expired before (--again proposes them anew)'),
    line(trivial.length, `left out as trivial${listsTrivial ? '' : ' (--list-trivial lists them)'}`),
    line(
      leftOut.length - trivial.length,
      'left out, as this shallow clone lacks what came before (git fetch --unshallow)',
    ),
    formatNotices(report.notices),
  );
}
