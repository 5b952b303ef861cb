import { counted, groupReports } from '@lorepool/report/browser';
import { Archive, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLivePages } from '../api/live';
import { Inbox, type Place } from '../inbox/inbox';
import { useChoice, useListPath } from '../paths';
import { Empty } from '../ui/empty';
import { Tabs } from '../ui/tabs';
import { ReportedDetail } from './reported-detail';
import { ReportedRow } from './reported-row';

const NAMES = { open: 'Open', closed: 'Closed' };

/** Each row is a memory, so that all the reports on it are settled together. */
export function FeedbackPage({ place }: { place: Place }): ReactNode {
  const { pool } = place;
  const status = useChoice('status', ['open', 'closed']);
  const listPath = useListPath(pool, 'feedback');
  const { pages, ...paging } = useLivePages('feedback_list', { pool, status });
  const total = pages?.[0]?.total;
  return (
    <Inbox
      place={place}
      title="Feedback"
      controls={
        <Tabs label="Status" current={status} names={NAMES} pathOf={(value) => listPath({ status: value })} />
      }
      status={total !== undefined && `${counted(total, `${status} report`)}, newest first`}
      items={pages && groupReports(pages.flatMap(({ reports }) => reports))}
      paging={paging}
      empty={
        status === 'open' ? (
          <Empty icon={CircleCheck} title="No open reports">
            When someone marks a memory as wrong or outdated, it shows here for its author and the approvers.
          </Empty>
        ) : (
          <Empty icon={Archive} title="No closed reports">
            A report closes when its memory is retired, or when someone finds that it still holds.
          </Empty>
        )
      }
      row={(row) => <ReportedRow {...row} />}
      detail={(id, _listed, onDone) => <ReportedDetail id={id} onDone={onDone} />}
    />
  );
}
