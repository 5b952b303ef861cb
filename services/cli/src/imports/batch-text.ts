import type { Batch, ImportCounts, PreviewedChange } from '@lorepool/contract/light';
import { formatSource, inline, lines } from '@lorepool/report';
import { showCount, type Counter } from '../status-display';
import { shortened } from '../views/preview';

const NO_CHANGES = 'no changes';
const COUNTED: Record<keyof ImportCounts, string> = {
  added: 'added',
  changed: 'changed',
  retired: 'retired',
  moved: 'moved',
  history: 'kept as history',
  restored: 'brought back',
  kept_retired: 'left out because a person retired them',
};

export function formatCounts(counts: ImportCounts): string {
  const parts = Object.entries(COUNTED).map(([name, words]) => [counts[name as keyof ImportCounts], words]);
  return (
    parts
      .filter(([count]) => count !== 0)
      .map((part) => part.join(' '))
      .join(', ') || NO_CHANGES
  );
}

export const hasFailed = ({ status }: Batch): boolean => status === 'failed' || status === 'stale';

export function formatBatch(batch: Batch): string {
  const { id, pool, source, kind, status, visibility, proposal_id: proposalId, error } = batch;
  const counts = formatCounts(batch.counts);
  const subject = inline(`${source} in ${pool}${visibility === 'private' ? ', for you alone' : ''}`);
  if (status === 'preview') return `${subject}, if it were run: ${counts}.`;
  if (status === 'unchanged' || (status === 'stored' && counts === NO_CHANGES))
    return `${subject}: ${counts}.`;
  if (status === 'proposed')
    return `${subject}: proposed ${counts}.\nNothing is shared until an approver agrees: lorepool proposals show ${proposalId}`;
  if (status !== 'stored')
    return `${subject}: nothing was changed. ${error ? inline(`${error.message} ${error.hint}`) : `${id} is ${status}.`}`;
  return lines(
    `${subject}: ${counts}.`,
    kind === 'import' && visibility === 'private' && `To share it: lorepool imports publish ${id}`,
    kind !== 'undo' && `To undo it: lorepool imports undo ${id}`,
  );
}

export function formatPreview({ counted_as: countedAs, text, was, source }: PreviewedChange): string {
  const place = formatSource({ path: source?.path, line: source?.line });
  return lines(
    `${countedAs.padEnd(8)} ${place}  ${inline(shortened(text, 100))}`,
    was !== null && `    was: ${inline(shortened(was, 100))}`,
  );
}

/** With a bar, if standard error is a terminal. */
export async function withProgress<Result>(
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  let counter: Counter | undefined;
  return work((done, total) => {
    if (process.stderr.isTTY && total > 0) (counter ??= showCount()).show('Storing', 'memories', done, total);
  }).finally(() => counter?.finish());
}
