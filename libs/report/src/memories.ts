import type { Change, Memory, Output, Proposal, RecallResult } from '@lorepool/contract/light';
import { QUOTED_DATA_NOTICE } from '@lorepool/contract/light';
import { formatConflicts } from './conflicts';
import { describeStale } from './feedback';
import { inline, quoted } from './inert';
import { fields, formatAuthor, formatDay, formatSource, lines } from './parts';

const MOST_PATHS = 5;

export function formatMemory(memory: Memory): string {
  const { id, pool, kind, author, status, visibility, artifact, disputed_by: disputedBy } = memory;
  return lines(
    fields(
      id,
      pool,
      kind,
      formatAuthor(author),
      formatDay(memory.as_of),
      visibility === 'private' && visibility,
      artifact && 'artifact',
      status !== 'active' && status,
    ),
    formatContent(memory),
    disputedBy.length > 0 && `  DISPUTED by ${disputedBy.join(', ')}`,
    memory.superseded_by.length > 0 && `  superseded by ${memory.superseded_by.join(', ')}`,
  );
}

/** Of a long memory, only the part that matched. */
export function formatResult({ excerpt, possibly_stale: stale, ...memory }: RecallResult): string {
  return lines(
    formatMemory({ ...memory, text: excerpt ?? memory.text }),
    excerpt !== null && `  An excerpt: \`lorepool memory show ${memory.id}\` prints it whole.`,
    ...stale.map((code) => `  POSSIBLY STALE: ${inline(describeStale(code))}`),
  );
}

export function formatContent({
  text,
  title,
  tags,
  key,
  scope,
  source,
  paths,
  rejected,
}: NonNullable<Proposal['changes'][number]['memory']>): string {
  const details = fields(
    key !== null && `key: ${key}`,
    tags.length > 0 && `tags: ${tags.join(', ')}`,
    ...Object.entries(scope ?? {}).map(([part, value]) => `${part}: ${value}`),
    paths.length > 0 && `paths: ${paths.slice(0, MOST_PATHS).join(', ')}`,
    paths.length > MOST_PATHS && `and ${paths.length - MOST_PATHS} more`,
    source && `source: ${formatSource(source)}`,
  );
  return lines(
    rejected && '  REJECTED: this was considered and turned down',
    title !== null && `  title: ${inline(title)}`,
    quoted(text, '  '),
    details && `  ${inline(details)}`,
  );
}

export function formatHistory({ chain }: Output<'fact_history'>): string {
  return chain
    .map((memory) =>
      lines(
        formatMemory(memory),
        ...memory.status_changes.map(
          ({ at, status, by, reason }) => `  ${inline(fields(at, status, `by ${by}`, reason))}`,
        ),
      ),
    )
    .join('\n\n');
}

/** `done` is the word for a change that was committed, such as "Invalidated". */
export function formatChange(change: Change, done = 'Stored'): string {
  const { status, id = '', proposal_id: proposalId = '', visibility, conflicts, checked } = change;
  const headlines: Record<Change['status'], string> = {
    stored: `${done} ${id} (${visibility ?? ''}).`,
    proposed: `Proposed as ${proposalId}. It waits for an approver.`,
    duplicate: `Already known as ${id}.`,
    queued: `Queued as ${change.command_id}.`,
    refused: `Refused: ${inline(change.error?.message ?? '')}`,
  };
  const summary = lines(
    headlines[status],
    formatNotices(change.notices),
    !checked && status !== 'queued' && 'It has not been compared with the other memories yet.',
  );
  return [summary, ...formatConflicts(conflicts)].join('\n\n');
}

/** In a terminal the bar before each line is what marks text as quoted. */
export function formatNotices(notices: string[]): string {
  return lines(...notices.filter((notice) => notice !== QUOTED_DATA_NOTICE).map(inline));
}
