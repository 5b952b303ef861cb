import { useMemo, type ReactNode } from 'react';
import { ContentDetails } from '../memories/content-details';
import { Byline } from '../text/byline';
import { differences } from '../text/differences';
import { Statement, UserText } from '../text/user-text';
import { headlineOf, type ProposedChange } from './describe';

/** One change of a proposal, with nothing cut short. */
export function ChangeCard({ change }: { change: ProposedChange }): ReactNode {
  const { action, memory, targets, reason } = change;
  const diffs = useMemo(
    () => (memory && action === 'supersede' ? targets.map(({ text }) => differences(text, memory.text)) : []),
    [action, memory, targets],
  );
  // What comes back is its own target, and once is enough.
  const leaving = action === 'reactivate' && memory ? [] : targets;
  return (
    <section className="card stack">
      <h2>{headlineOf(change)}</h2>
      {leaving.map(({ id, text, author }, place) => (
        <div
          key={id}
          className={action === 'move' ? 'stack tight' : 'version'}
          data-tone={action === 'reactivate' ? 'good' : 'critical'}
        >
          <Statement spans={diffs[place]?.removed} markAs="del">
            {text}
          </Statement>
          <Byline author={author} time={null} />
        </div>
      ))}
      {memory && (
        <>
          <div className="version" data-tone="good">
            <Statement spans={diffs[0]?.added} markAs="ins">
              {memory.text}
            </Statement>
          </div>
          <ContentDetails content={memory} />
        </>
      )}
      {reason !== null && (
        <p>
          <span className="quiet">Reason:</span> <UserText>{reason}</UserText>
        </p>
      )}
    </section>
  );
}
