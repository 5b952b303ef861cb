import { LIMITS, type Proposal } from '@lorepool/contract/light';
import { isBulk, summaryOf } from '@lorepool/report/browser';
import { useState, type ReactNode } from 'react';
import { useLive } from '../api/live';
import { UserText } from '../text/user-text';
import { Button } from '../ui/button';
import { Waiting } from '../ui/states';
import { ChangeCard } from './change-card';

const PAGE = LIMITS.proposalChanges;

/** Those of a large proposal come a page at a time, under a summary of all. */
export function Changes({ proposal }: { proposal: Proposal }): ReactNode {
  const { id, change_count: count } = proposal;
  const [offset, setOffset] = useState(0);
  const query = useLive('proposal_get', { id, offset, limit: PAGE }, { enabled: offset > 0 });
  const changes = (offset === 0 ? proposal : query.data?.proposal)?.changes.slice(0, PAGE);
  return (
    <>
      {isBulk(proposal) && (
        <section className="card stack">
          <h2>
            <UserText>{summaryOf(proposal)}</UserText>
          </h2>
          {count > PAGE && (
            <div className="cluster">
              <Button onPress={() => setOffset(offset - PAGE)} disabled={offset === 0}>
                Previous
              </Button>
              <Button onPress={() => setOffset(offset + PAGE)} disabled={offset + PAGE >= count}>
                Next
              </Button>
              <p className="quiet">
                Changes {offset + 1} to {Math.min(offset + PAGE, count)} of {count}, which commit together
              </p>
            </div>
          )}
        </section>
      )}
      {changes?.map((change, place) => <ChangeCard key={offset + place} change={change} />) ?? (
        <Waiting for="the changes" progress={query} />
      )}
    </>
  );
}
