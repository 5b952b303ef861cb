import { allPages } from '@lorepool/client';
import { followBatch } from '@lorepool/importing';
import { formatAuthor, formatDay } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { EXIT } from '../exit-codes';
import { print, table } from '../output';
import { poolHere } from '../pool-here';
import { formatBatch, formatCounts, hasFailed, withProgress } from './batch-text';

export async function listBatches(command: Command, named: string | undefined): Promise<void> {
  const [call, pool] = [connect(command), poolHere({ pool: named })];
  const batches = (await allPages((page) => call('import_list', { pool, ...page }))).flatMap(
    (page) => page.batches,
  );
  print(command, { batches }, () =>
    table(
      ['ID', 'DATE', 'BY', 'KIND', 'STATE', 'SOURCE', 'CHANGES'],
      batches.map(
        ({ id, created_at: createdAt, author, kind, status, visibility, source, checkout, counts }) => [
          id,
          formatDay(createdAt),
          formatAuthor(author),
          kind,
          visibility === 'private' ? `${status}, private` : status,
          checkout?.branch === undefined ? source : `${source} (${checkout.branch})`,
          formatCounts(counts),
        ],
      ),
      'No batches. `lorepool import PATH` makes one.',
    ),
  );
}

export async function changeBatch(command: Command, action: 'undo' | 'publish', id: string): Promise<void> {
  const call = connect(command);
  const started = await call(`import_${action}`, { id });
  const batch = await withProgress((onProgress) => followBatch(started.batch, { call, onProgress }));
  print(command, { batch }, () => formatBatch(batch));
  if (hasFailed(batch)) process.exitCode = EXIT.failed;
}
