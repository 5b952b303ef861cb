import type { Client } from '@lorepool/client';
import type { Feedback } from '@lorepool/contract/light';
import {
  counted,
  formatAuthor,
  formatDay,
  formatMemory,
  groupReports,
  lines,
  quoted,
} from '@lorepool/report';

const NEXT_STEPS =
  'If a memory no longer holds, use `lorepool memory supersede` or `memory invalidate`. ' +
  'If it does, use `lorepool feedback dismiss REPORT`.';

export function formatReports(reports: Feedback[]): string {
  if (reports.length === 0) return 'No reports.';
  const open = reports.filter(({ status }) => status === 'open').length;
  return [
    ...groupReports(reports).map((group) =>
      lines(formatMemory(group.memory), ...group.reports.map(formatReport)),
    ),
    ...(open > 0 ? [`${counted(open, 'report is', 'reports are')} open. ${NEXT_STEPS}`] : []),
  ].join('\n\n');
}

function formatReport({ id, verdict, by, at, reason, status, dismissed_by: dismisser }: Feedback): string {
  const ending = { open: '', dismissed: `  dismissed by ${dismisser ?? ''}`, retired: '  closed' }[status];
  return lines(
    `  ${verdict.toUpperCase()}  ${id}  ${formatAuthor(by)}  ${formatDay(at)}${ending}`,
    reason !== null && quoted(reason, '    '),
  );
}

/** A line for `review`, which works without it, as it must on a daemon that has no feedback yet. */
export async function mentionReports(call: Client, pool: string | undefined): Promise<string> {
  const total = await call('feedback_list', { pool, limit: 1 }).then(
    (reply) => reply.total,
    () => 0,
  );
  if (total === 0) return '';
  return `${counted(total, 'report says', 'reports say')} that a memory is wrong or outdated: see \`lorepool feedback\`.`;
}
