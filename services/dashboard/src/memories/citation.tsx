import type { Citation, Memory } from '@lorepool/contract/light';
import { describeStale } from '@lorepool/report/browser';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { RowLine } from '../inbox/row-line';
import { pathTo } from '../paths';
import { Byline } from '../text/byline';
import type { Span } from '../text/pieces';
import { UserText } from '../text/user-text';
import { Age } from '../ui/age';
import { Notice } from '../ui/notice';
import { ContentDetails, nameOfPaths } from './content-details';
import { MemoryBadges } from './memory-row';
import { MemoryText } from './passage';

export function MemoryCard({ citation, passage }: { citation: Citation; passage?: Span }): ReactNode {
  const { memory, link, approvals } = citation;
  return (
    <div className="card stack">
      <div className="cluster">
        <Byline author={memory.author} time={memory.created_at} />
        <MemoryBadges memory={memory} stale={citation.possibly_stale.length > 0} />
        <code className="identifier">{memory.id}</code>
      </div>
      <MemoryText text={memory.text} passage={passage} />
      <ContentDetails content={memory} />
      {(link !== null || approvals.length > 0) && (
        <p className="cluster wide quiet">
          {/* The address is a user's, so the link says where it leads. */}
          {link !== null && (
            <a href={link} target="_blank" rel="noopener noreferrer">
              Open the source at {new URL(link).host}
            </a>
          )}
          {approvals.length > 0 && (
            <UserText>{`Approved by ${approvals.map(({ user }) => user).join(', ')}`}</UserText>
          )}
        </p>
      )}
    </div>
  );
}

/** What bears on whether a memory holds. A refresh can change it, so it goes below any buttons. */
export function Circumstances({ citation }: { citation: Citation }): ReactNode {
  const { memory, current, conflicts, possibly_stale: stale, linked } = citation;
  return (
    <>
      {current.map(({ id, pool, text }) => (
        <Notice key={id}>
          <Link href={pathTo(pool, 'memories', id)}>Another memory</Link> holds in its place:
          <RowLine text={text} />
        </Notice>
      ))}
      {stale.length > 0 && (
        <Notice kind="warning">
          It may be stale, because of code that it cites:
          <ul>
            {stale.map((change, place) => (
              <li key={place}>
                <UserText>{describeStale(change)}</UserText> (<Age time={change.at} />)
              </li>
            ))}
          </ul>
        </Notice>
      )}
      {conflicts.map(({ id, severity, a, b }) => (
        <Notice key={id} kind="warning">
          It has <Link href={pathTo(memory.pool, 'conflicts', id)}>a {severity} conflict</Link> with:
          <RowLine text={(a.id === memory.id ? b : a).text} />
        </Notice>
      ))}
      {linked.length > 0 && (
        <section className="card">
          <h2>{memory.kind === 'commit' ? 'Its decisions' : 'Its commits'}</h2>
          <ul className="entries below-heading">
            {linked.map((other) => (
              <Linked key={other.id} memory={other} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Linked({ memory }: { memory: Memory }): ReactNode {
  const { id, pool, text, paths } = memory;
  return (
    <li>
      <Link href={pathTo(pool, 'memories', id)}>
        <RowLine text={text} />
      </Link>
      <Byline author={memory.author} time={memory.as_of} />
      {paths.length > 0 && (
        <p className="quiet small">
          <RowLine text={`${nameOfPaths(memory)}: ${paths.join(', ')}`} />
        </p>
      )}
    </li>
  );
}
