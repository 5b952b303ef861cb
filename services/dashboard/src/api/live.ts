// Pages stay live by asking again, for as long as their tab is visible.
import type { OperationName, Output, Request } from '@lorepool/contract/light';
import { notifyManager, useInfiniteQuery, useQuery, type QueryKey } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { cache } from './cache';
import { call } from './call';
import { csrfToken } from './session';

const POLL_MS = 2000;
const PAGE_SIZE = 30;

type PagedName =
  'conflict_check' | 'proposal_queue' | 'proposal_list' | 'memory_list' | 'member_list' | 'feedback_list';

export interface Progress {
  error: Error | null;
  refetch: () => unknown;
}

export interface Live<Name extends OperationName> extends Progress {
  data: Output<Name> | undefined;
}

export interface Paging extends Progress {
  more?: { load: () => unknown; loading: boolean };
}

/** With the session in it, so that one person never sees what was read for another. */
const keyOf = (name: OperationName, input: unknown): QueryKey => ['live', csrfToken(), name, input];

export function useLive<Name extends OperationName>(
  name: Name,
  input: Request<Name>,
  { enabled = true, everyMs = POLL_MS } = {},
): Live<Name> {
  const query = useQuery({
    queryKey: keyOf(name, input),
    queryFn: () => call(name, input),
    refetchInterval: everyMs,
    enabled,
  });
  return { data: query.data, error: useLastingError(query), refetch: query.refetch };
}

/** A query with no data drops its error at each new try, and the page would flicker between the two. */
function useLastingError(query: {
  error: Error | null;
  isPending: boolean;
  errorUpdateCount: number;
}): Error | null {
  const [last, setLast] = useState(query.error);
  if (query.error !== null && query.error !== last) setLast(query.error);
  return query.isPending && query.errorUpdateCount > 0 ? last : query.error;
}

/** Asks once each time that `wanted` turns true, and otherwise only overhears `useLive`. */
export function useOnce<Name extends OperationName>(
  name: Name,
  input: Request<Name>,
  wanted: boolean,
): Output<Name> | undefined {
  const { data, refetch } = useQuery({
    queryKey: keyOf(name, input),
    queryFn: () => call(name, input),
    enabled: false,
  });
  useEffect(() => {
    if (wanted) void refetch({ cancelRefetch: false });
  }, [wanted, refetch]);
  return wanted ? data : undefined;
}

/** Only the first page, until more is asked for. */
export function useLivePages<Name extends PagedName>(
  name: Name,
  input: Request<Name>,
  { enabled = true } = {},
): Paging & { pages: Output<Name>[] | undefined } {
  const query = useInfiniteQuery({
    queryKey: [...keyOf(name, input), 'pages'],
    queryFn: ({ pageParam }) => call(name, { ...input, limit: PAGE_SIZE, cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: Output<PagedName>) => page.next_cursor,
    refetchInterval: POLL_MS,
    enabled,
  });
  const more = query.hasNextPage
    ? { load: query.fetchNextPage, loading: query.isFetchingNextPage }
    : undefined;
  return { pages: query.data?.pages, error: useLastingError(query), refetch: query.refetch, more };
}

export async function refreshLive(): Promise<void> {
  await cache.invalidateQueries({ queryKey: ['live'] });
  // Components hear of it a tick later, and until then the selection could move to a row that is closed.
  await new Promise<void>((resolve) => notifyManager.schedule(resolve));
}
