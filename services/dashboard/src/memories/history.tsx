import type { Output } from '@lorepool/contract/light';
import type { ReactNode } from 'react';
import { useLive } from '../api/live';
import { Byline } from '../text/byline';
import { differences } from '../text/differences';
import { Statement, UserText } from '../text/user-text';
import { Age } from '../ui/age';
import { Badge } from '../ui/badge';
import { Waiting } from '../ui/states';

type Version = Output<'fact_history'>['chain'][number];

const VERBS = { active: 'Made active', superseded: 'Superseded', invalid: 'Retired' };

export function History({ id }: { id: string }): ReactNode {
  const query = useLive('fact_history', { id });
  const chain = query.data?.chain;
  if (chain === undefined) return <Waiting for="the history" progress={query} />;
  return (
    <>
      <h2>History, oldest first</h2>
      <ol className="timeline">
        {chain.map((version) => (
          <li
            key={version.id}
            className="stack tight"
            data-tone={version.status === 'active' ? 'good' : 'neutral'}
          >
            <div className="cluster">
              <Badge tone={version.status === 'active' ? 'good' : 'neutral'}>{version.status}</Badge>
              <Byline author={version.author} time={version.as_of} />
            </div>
            {/* The text of an only version is on the page already. */}
            {chain.length > 1 && (
              <Wording
                text={version.text}
                before={chain.find((other) => version.supersedes.includes(other.id))?.text}
              />
            )}
            <StatusChanges version={version} />
          </li>
        ))}
      </ol>
    </>
  );
}

function Wording({ text, before }: { text: string; before: string | undefined }): ReactNode {
  return (
    <div data-tone="good">
      <Statement spans={before === undefined ? [] : differences(before, text).added} markAs="ins">
        {text}
      </Statement>
    </div>
  );
}

function StatusChanges({ version }: { version: Version }): ReactNode {
  return (
    <ul className="quiet">
      {version.status_changes.map(({ status, at, by, reason }, place) => (
        <li key={place}>
          {VERBS[status]} by <UserText>{by}</UserText> <Age time={at} />
          {reason !== null && <UserText>{`: ${reason}`}</UserText>}
        </li>
      ))}
    </ul>
  );
}
