import type { Proposal } from '@lorepool/contract/light';
import { counted } from '@lorepool/report/browser';
import type { ReactNode } from 'react';
import { useLive } from '../api/live';
import { Byline } from '../text/byline';
import { UserText } from '../text/user-text';
import { Age } from '../ui/age';
import { Notice } from '../ui/notice';
import { Waiting } from '../ui/states';
import { Changes } from './changes';
import { Clashes, Comparison } from './comparison';
import { Decisions } from './decisions';
import { gistOf } from './describe';
import { RowLine } from '../inbox/row-line';

interface Props {
  id: string;
  /** Shown at once, until it has been read afresh. */
  listed: Proposal | undefined;
  repeats: Proposal[];
  onDone: () => void;
}

export function ProposalDetail({ id, listed, repeats, onDone }: Props): ReactNode {
  const query = useLive('proposal_get', { id });
  const proposal = query.data?.proposal ?? listed;
  if (proposal === undefined) return <Waiting for="the proposal" progress={query} />;

  const { pool, status, author, votes, expires_at: expiresAt } = proposal;
  const approvals = votes.filter(({ approve }) => approve).length;
  // The buttons come first, so that nothing which a refresh adds can move them.
  return (
    <article className="stack">
      <Decisions proposal={proposal} repeats={repeats} onDone={onDone} />
      <div className="cluster wide">
        <Byline author={author} time={null} />
        <p className="quiet small">
          Proposed <Age time={proposal.created_at} /> in <UserText>{pool}</UserText> · {approvals} of{' '}
          {counted(proposal.required_approvals, 'approval')}
          {expiresAt !== null && (
            <>
              {' · expires '}
              <Age time={expiresAt} />
            </>
          )}
        </p>
      </div>
      {status === 'pending' ? (
        <Comparison proposal={proposal} />
      ) : (
        <Notice kind={status === 'approved' ? 'good' : 'info'}>
          <strong>This proposal is {status}.</strong>
        </Notice>
      )}
      {votes.map(({ user, approve, reason, supersede }) => (
        <p key={user}>
          <UserText>{user}</UserText> voted {approve ? 'for' : 'against'} it
          {supersede.length > 0 && `, as the successor of ${counted(supersede.length, 'memory', 'memories')}`}
          {reason === null ? '.' : <UserText>{`: ${reason}`}</UserText>}
        </p>
      ))}
      <Changes key={id} proposal={proposal} />
      <Clashes proposal={proposal} />
      {repeats.length > 0 && <Repeats repeats={repeats} />}
    </article>
  );
}

function Repeats({ repeats }: { repeats: Proposal[] }): ReactNode {
  return (
    <section className="card stack">
      <h2>{counted(repeats.length, 'other proposal says', 'other proposals say')} nearly the same</h2>
      <ul className="entries">
        {repeats.map((repeat) => (
          <li key={repeat.id}>
            <RowLine text={gistOf(repeat)} />
            <Byline author={repeat.author} time={repeat.created_at} />
          </li>
        ))}
      </ul>
    </section>
  );
}
