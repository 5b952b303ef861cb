import type { ReactNode } from 'react';
import { useLive } from '../api/live';
import { Verdicts } from '../feedback/verdicts';
import type { Span } from '../text/pieces';
import { Waiting } from '../ui/states';
import { Circumstances, MemoryCard } from './citation';
import { History } from './history';

export function MemoryDetail({ id, passage }: { id: string; passage: Span | undefined }): ReactNode {
  const { data: citation, ...progress } = useLive('resolve_citation', { id });
  if (citation === undefined) return <Waiting for="the memory" progress={progress} />;
  return (
    <article className="stack">
      <MemoryCard citation={citation} passage={passage} />
      <Verdicts citation={citation} />
      <Circumstances citation={citation} />
      <History id={id} />
    </article>
  );
}
