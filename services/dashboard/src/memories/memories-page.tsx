import { ALL_KINDS, MEMORY_STATUSES, type Output, type Request } from '@lorepool/contract/light';
import { counted } from '@lorepool/report/browser';
import { useQuery } from '@tanstack/react-query';
import { BookOpen, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation, useSearchParams } from 'wouter';
import { call } from '../api/call';
import { useLive, useLivePages, type Live } from '../api/live';
import { remarksOf } from '../api/outcome';
import { Inbox, type Place } from '../inbox/inbox';
import { useChoice, useListPath } from '../paths';
import { UserText } from '../text/user-text';
import { Empty } from '../ui/empty';
import { Notice } from '../ui/notice';
import { Select } from '../ui/select';
import { MemoryDetail } from './memory-detail';
import { MemoryRow, type Listed } from './memory-row';
import { SearchField } from './search-field';

const STATUSES = [...MEMORY_STATUSES, 'all'] as const;
const KINDS = ['', ...ALL_KINDS] as const;
const MOST_RESULTS = 20;

export function MemoriesPage({ place }: { place: Place }): ReactNode {
  const { pool } = place;
  const [parameters] = useSearchParams();
  const asked = (name: string): string => parameters.get(name)?.trim() ?? '';
  const search = { q: asked('q'), path: asked('path'), as_of: asked('as_of') };
  const searching = search.q !== '';
  const [status, kind] = [useChoice('status', STATUSES), useChoice('kind', KINDS)];
  const listPath = useListPath(pool, 'memories');
  const [, navigate] = useLocation();

  const filters = { pool, kind: kind || undefined, path: search.path || undefined };
  const newest = useLivePages('memory_list', { ...filters, status }, { enabled: !searching });
  const found = useSearch({ ...filters, query: search.q, as_of: search.as_of || undefined });
  const backlog = describeBacklog(useLive('freshness', { pool }).data);
  const results = found.data?.results;
  const order = searching
    ? results && counted(results.length, 'result') + (results.length > 1 ? ', best first' : '')
    : 'Newest first';
  const remarks = remarksOf({ notices: found.data?.notices, masked: [] }).join(' ');
  return (
    <Inbox<Listed>
      place={place}
      title="Memories"
      controls={
        <>
          <SearchField
            search={search}
            onChange={(wanted) => navigate(listPath(wanted))}
            onRepeat={searching ? found.refetch : newest.refetch}
          />
          <div className="pair">
            <Select
              label="Kind"
              hideLabel
              value={kind}
              options={KINDS}
              nameOf={(value) => value || 'any kind'}
              onChange={(value) => navigate(listPath({ kind: value }))}
            />
            {!searching && (
              <Select
                label="Status"
                hideLabel
                value={status}
                options={STATUSES}
                onChange={(value) => navigate(listPath({ status: value }))}
              />
            )}
          </div>
          {remarks !== '' && (
            <Notice>
              <UserText>{remarks}</UserText>
            </Notice>
          )}
        </>
      }
      status={[order, backlog].filter(Boolean).join(' · ')}
      items={searching ? results : newest.pages?.flatMap(({ memories }) => memories)}
      paging={searching ? found : newest}
      empty={
        searching ? (
          <Empty icon={SearchX} title="Nothing found">
            Try other words, or widen the filters. A search covers active memories, or those that held on a
            date.
          </Empty>
        ) : (
          <Empty icon={BookOpen} title="No memories here">
            Widen the filters, or store one with <code>lorepool remember</code>.
          </Empty>
        )
      }
      row={(row) => <MemoryRow {...row} />}
      detail={(id, listed) => <MemoryDetail id={id} passage={listed?.passage} />}
    />
  );
}

/** Once for each search and never again by itself, because recalls are counted and rank conflicts. */
function useSearch(request: Request<'recall'>): Live<'recall'> {
  const { data, error, refetch } = useQuery({
    queryKey: ['search', request],
    queryFn: () => call('recall', { ...request, limit: MOST_RESULTS }),
    enabled: request.query !== '',
    staleTime: Infinity,
  });
  return { data, error, refetch };
}

function describeBacklog(freshness: Output<'freshness'> | undefined): string {
  if (freshness === undefined) return '';
  const steps = { store: freshness.queued, index: freshness.unindexed, check: freshness.unchecked };
  return Object.entries(steps)
    .flatMap(([step, count]) => (count > 0 ? `${count} to ${step}` : []))
    .join(', ');
}
