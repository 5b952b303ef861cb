import type { Feedback } from '@lorepool/contract/light';
import { Archive, Check, PencilLine, RotateCcw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { useLive } from '../api/live';
import { Circumstances, MemoryCard } from '../memories/citation';
import { pathTo } from '../paths';
import { Byline } from '../text/byline';
import { Statement, UserText } from '../text/user-text';
import { Button } from '../ui/button';
import { Waiting } from '../ui/states';
import { useAction } from '../ui/use-action';
import { dismiss, reopen } from './actions';
import { ReplaceDialog, RetireDialog } from './dialogs';
import { allReportsOn, VerdictBadge } from './reported-row';

export function ReportedDetail({ id, onDone }: { id: string; onDone: () => void }): ReactNode {
  const cited = useLive('resolve_citation', { id });
  const listed = useLive('feedback_list', allReportsOn(id));
  const [opened, setOpened] = useState<'replace' | 'retire'>();
  const { run, busy } = useAction();
  const [citation, reports] = [cited.data, listed.data?.reports];
  if (citation === undefined || reports === undefined)
    return <Waiting for="the reports" progress={citation ? listed : cited} />;

  const { memory } = citation;
  const cannotChange = busy || memory.status !== 'active' || !citation.allowed.includes('change');
  const mine = (wanted: Feedback['status']): string[] =>
    reports
      .filter(({ status, allowed }) => status === wanted && allowed.includes('dismiss'))
      .map((report) => report.id);
  const [open, dismissed] = [mine('open'), mine('dismissed')];
  const dialog = { memory, onDone, onClose: () => setOpened(undefined) };
  return (
    <article className="stack">
      <MemoryCard citation={citation} />
      <div className="cluster">
        <Button
          icon={Check}
          shortcut="d"
          disabled={busy || open.length === 0}
          onPress={() => run(() => dismiss(open), onDone)}
        >
          Still holds
        </Button>
        <Button icon={PencilLine} shortcut="r" disabled={cannotChange} onPress={() => setOpened('replace')}>
          Replace
        </Button>
        <Button icon={Archive} shortcut="x" disabled={cannotChange} onPress={() => setOpened('retire')}>
          Retire
        </Button>
        {dismissed.length > 0 && memory.status === 'active' && (
          <Button icon={RotateCcw} disabled={busy} onPress={() => run(() => reopen(dismissed))}>
            Reopen
          </Button>
        )}
        <Link className="push" href={pathTo(memory.pool, 'memories', id)}>
          History
        </Link>
      </div>
      <section className="card">
        <h2>{reports.length > 0 ? 'Reports' : 'No reports that you may read'}</h2>
        <ul className="entries below-heading">
          {reports.map((report) => (
            <Report key={report.id} report={report} />
          ))}
        </ul>
      </section>
      <Circumstances citation={citation} />
      {opened === 'replace' && <ReplaceDialog {...dialog} />}
      {opened === 'retire' && <RetireDialog {...dialog} />}
    </article>
  );
}

function Report({ report }: { report: Feedback }): ReactNode {
  const { verdict, by, at, reason, status, dismissed_by: dismisser } = report;
  const standing = {
    open: report.allowed.includes('dismiss') ? '' : 'An approver can close it.',
    dismissed: `${dismisser ?? ''} found that the memory still holds.`,
    retired: 'The memory is retired.',
  };
  return (
    <li className="stack tight">
      <div className="cluster">
        <VerdictBadge verdict={verdict} open={status === 'open'} />
        <Byline author={by} time={at} />
        <span className="push quiet small">
          <UserText>{standing[status]}</UserText>
        </span>
      </div>
      {reason !== null && <Statement>{reason}</Statement>}
    </li>
  );
}
