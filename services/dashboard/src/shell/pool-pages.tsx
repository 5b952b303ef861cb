import { inline } from '@lorepool/report/browser';
import {
  BookOpen,
  ChartColumn,
  Flag,
  GitCompareArrows,
  Inbox,
  Users,
  Waypoints,
  type LucideIcon,
} from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { Link, Redirect, useLocation } from 'wouter';
import { useLive } from '../api/live';
import { hasCode } from '../api/request';
import { ConflictsPage } from '../conflicts/conflicts-page';
import { GraphPage } from '../graph/graph-page';
import { FeedbackPage } from '../feedback/feedback-page';
import { MemoriesPage } from '../memories/memories-page';
import { pathTo, type Section } from '../paths';
import { ActivityPage } from '../pool/activity-page';
import { MembersPage } from '../pool/members-page';
import { useOverview } from '../pool/use-overview';
import { prefer } from '../preferences';
import { ProposalsPage } from '../proposals/proposals-page';
import { Badge } from '../ui/badge';
import { Select } from '../ui/select';
import { Waiting } from '../ui/states';
import { Account } from './account';
import { BareFrame, Frame } from './frame';
import { StaleWarning } from './stale-warning';

const SECTIONS: { section: Section; name: string; icon: LucideIcon }[] = [
  { section: 'conflicts', name: 'Conflicts', icon: GitCompareArrows },
  { section: 'proposals', name: 'Proposals', icon: Inbox },
  { section: 'memories', name: 'Memories', icon: BookOpen },
  { section: 'graph', name: 'Graph', icon: Waypoints },
  { section: 'feedback', name: 'Feedback', icon: Flag },
  { section: 'activity', name: 'Activity', icon: ChartColumn },
  { section: 'members', name: 'Members', icon: Users },
];

export function PoolPages({
  pool,
  id,
  ...props
}: {
  pool: string;
  section?: string;
  id?: string;
}): ReactNode {
  const [, navigate] = useLocation();
  const overview = useOverview(pool);
  const pools = useLive('whoami', {}).data?.pools.map(({ name }) => name) ?? [];
  useEffect(() => prefer('pool', pool), [pool]);

  const current = SECTIONS.find(({ section }) => section === props.section);
  if (current === undefined) return <Redirect replace to={pathTo(pool, 'conflicts')} />;
  if (hasCode(overview.error, 'not_found')) {
    return (
      <BareFrame corner={<Account />}>
        <Waiting for="the pool" progress={overview} />
      </BareFrame>
    );
  }

  const place = { pool, section: current.section, id };
  const counts: Partial<Record<Section, number>> = {
    conflicts: overview.data?.conflicts.total,
    proposals: overview.data?.proposals,
    feedback: overview.data?.feedback,
  };
  return (
    <Frame
      title={`${current.name} · ${inline(pool)} · lorepool`}
      navigation={
        <>
          <Select
            label="Pool"
            hideLabel
            value={pool}
            options={pools.includes(pool) ? pools : [pool, ...pools]}
            onChange={(other) => navigate(pathTo(other, current.section))}
          />
          <nav className="sections" aria-label="Sections">
            {SECTIONS.map(({ section, name, icon: Icon }) => (
              <Link
                key={section}
                href={pathTo(pool, section)}
                aria-current={section === current.section && 'page'}
              >
                <Icon /> {name} {section in counts && <Badge>{counts[section] ?? '–'}</Badge>}
              </Link>
            ))}
          </nav>
        </>
      }
      corner={<Account />}
    >
      {current.section === 'conflicts' && <ConflictsPage place={place} />}
      {current.section === 'proposals' && <ProposalsPage place={place} severalPools={pools.length > 1} />}
      {current.section === 'memories' && <MemoriesPage place={place} />}
      {current.section === 'graph' && <GraphPage place={place} />}
      {current.section === 'feedback' && <FeedbackPage place={place} />}
      {current.section === 'activity' && <ActivityPage pool={pool} />}
      {current.section === 'members' && <MembersPage pool={pool} />}
      <StaleWarning />
    </Frame>
  );
}
