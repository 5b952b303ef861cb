import type { Memory, RecallResult } from '@lorepool/contract/light';
import { describeStale } from '@lorepool/report/browser';
import type { ReactNode } from 'react';
import { useOnce } from '../api/live';
import type { Row } from '../inbox/held-rows';
import { RowLine } from '../inbox/row-line';
import { UserText } from '../text/user-text';
import { Age } from '../ui/age';
import { Badge } from '../ui/badge';
import { nameOfPaths } from './content-details';
import { MatchedLines } from './passage';

/** A memory of a list, or of a search. */
export type Listed = Memory & Partial<RecallResult>;

export function MemoryRow({ item, missing }: Row<Listed>): ReactNode {
  const memory = useOnce('memory_get', { id: item.id }, missing)?.memory ?? item;
  const [stale] = item.possibly_stale ?? [];
  const paths = memory.paths.length > 0 && `${nameOfPaths(memory)}: ${memory.paths.join(', ')}`;
  const footnote = stale ? describeStale(stale) : paths;
  return (
    <span className="row-body" data-settled={memory.status !== 'active'}>
      <span className="row-heading">
        <Badge>{memory.kind}</Badge>
        <MemoryBadges memory={memory} stale={stale !== undefined} />
        <span className="push row-note signature">
          <UserText>{memory.author.user}</UserText> · <Age time={memory.as_of} />
        </span>
      </span>
      {item.passage ? (
        <MatchedLines text={memory.text} passage={item.passage} />
      ) : (
        <RowLine text={memory.text} />
      )}
      {footnote && (
        <span className="quiet small">
          <RowLine text={footnote} />
        </span>
      )}
    </span>
  );
}

export function MemoryBadges({ memory, stale }: { memory: Memory; stale?: boolean }): ReactNode {
  return (
    <>
      {memory.status !== 'active' && <Badge tone="medium">{memory.status}</Badge>}
      {memory.rejected && <Badge tone="high">rejected option</Badge>}
      {memory.disputed_by.length > 0 && <Badge tone="critical">disputed</Badge>}
      {stale && <Badge tone="medium">possibly stale</Badge>}
      {memory.visibility === 'private' && <Badge tone="low">private</Badge>}
    </>
  );
}
