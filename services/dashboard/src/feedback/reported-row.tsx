import { LIMITS, type Feedback, type Request } from '@lorepool/contract/light';
import { counted, type Reported } from '@lorepool/report/browser';
import type { ReactNode } from 'react';
import { useOnce } from '../api/live';
import type { Row } from '../inbox/held-rows';
import { RowLine } from '../inbox/row-line';
import { Age } from '../ui/age';
import { Badge } from '../ui/badge';

export function allReportsOn(memory: string): Request<'feedback_list'> {
  return { memory, status: 'all', limit: LIMITS.pageSize };
}

export function ReportedRow({ item: { memory, reports }, missing }: Row<Reported>): ReactNode {
  const [newest] = reports;
  // A row goes missing too when newer reports push it onto a later page.
  const latest = useOnce('feedback_list', allReportsOn(memory.id), missing)?.reports;
  const wasOpen = newest?.status === 'open';
  const settled = latest?.every(({ status }) => (status === 'open') !== wasOpen) ?? false;
  const verdicts = [...new Set(reports.map(({ verdict }) => verdict))].sort();
  return (
    <span className="row-body" data-settled={settled}>
      <span className="row-heading">
        {verdicts.map((verdict) => (
          <VerdictBadge key={verdict} verdict={verdict} open={wasOpen !== settled} />
        ))}
        <span className="push row-note">
          {counted(reports.length, 'report')} · {newest && <Age time={newest.at} />}
        </span>
      </span>
      <RowLine text={memory.text} />
      <span className="quiet small">
        <RowLine text={reports.find(({ reason }) => reason !== null)?.reason ?? 'No reason was given.'} />
      </span>
    </span>
  );
}

export function VerdictBadge({ verdict, open }: Pick<Feedback, 'verdict'> & { open: boolean }): ReactNode {
  return <Badge tone={open ? (verdict === 'wrong' ? 'critical' : 'medium') : 'neutral'}>{verdict}</Badge>;
}
