import type { SyncReport } from '@lorepool/code';
import type { CodeIndex, CodeResult } from '@lorepool/contract/light';
import { counted, inline, lines, quoted } from '@lorepool/report';
import { table } from '../output';

const PATHS_NAMED = 5;
const LINES_SHOWN = 30;
const FOR_AGENTS =
  'Agents search it with code_search, which they see once `lorepool mcp` has `--preset standard` or LOREPOOL_PRESET=standard.';

export function formatResult(result: CodeResult): string {
  const { path, first_line: first, last_line: last, symbol } = result;
  const all = result.text.replaceAll('\t', '    ').split('\n');
  return lines(
    inline([`${path}:${first}-${last}`, symbol, nameOf(result)].filter(Boolean).join('  ')),
    quoted(all.slice(0, LINES_SHOWN).join('\n'), '  '),
    all.length > LINES_SHOWN && `  and ${counted(all.length - LINES_SHOWN, 'more line')}`,
  );
}

export function formatIndexes({ indexes }: { indexes: CodeIndex[] }): string {
  const rows = indexes.map((index) => [
    index.memory_id ?? index.proposal_id ?? '',
    nameOf(index),
    index.status === 'active' ? index.visibility : index.status,
    String(index.files),
    `${index.chunks - index.unembedded}/${index.chunks}`,
    index.commit?.slice(0, 12) ?? '',
    index.refreshed_at?.slice(0, 16).replace('T', ' ') ?? '',
  ]);
  const head = ['ID', 'REPOSITORY', 'STATE', 'FILES', 'VECTORS', 'COMMIT', 'REFRESHED (UTC)'];
  return table(head, rows, 'No code is indexed here. `lorepool index` adds a repository.');
}

export function formatSync(report: SyncReport): string {
  const { added, changed, removed, unchanged, skipped, masked, unparsed, status } = report;
  const tally = `${added.length} added, ${changed.length} changed, ${removed.length} removed, ${unchanged} unchanged`;
  const isSent = status === 'stored' || status === 'proposed';
  return lines(
    `${inline(nameOf(report))}: ${isSent ? '' : 'it would have '}${tally}.`,
    ...(isSent ? [] : [listed('To add', added), listed('To change', changed), listed('To remove', removed)]),
    ...[...new Set(skipped.map(({ reason }) => reason))].map((reason) =>
      listed(
        `Skipped (${reason})`,
        skipped.filter((one) => one.reason === reason).map(({ path }) => path),
      ),
    ),
    listed(
      'Secrets masked in',
      masked.map(({ path }) => path),
    ),
    listed('By paragraph, for a syntax error', unparsed),
    outcomeOf(report),
    isSent && unchanged + changed.length + removed.length === 0 && FOR_AGENTS,
  );
}

function outcomeOf({ status, index, fingerprint, proposal_id: proposalId }: SyncReport): string {
  if (status === 'dry_run') return `Nothing was sent. The fingerprint of these files is ${fingerprint}.`;
  if (status === 'waiting')
    return `Nothing was sent: the index waits for an approver as ${proposalId ?? ''}. Withdraw that to propose other files.`;
  if (status === 'proposed')
    return `Proposed as ${proposalId ?? ''}. Nothing of it is searchable until it is approved.`;
  if (index === null) return '';
  return lines(
    `${counted(index.chunks, 'chunk')} in ${index.pool}, ${index.visibility}.` +
      (index.visibility === 'private'
        ? ` \`lorepool memory publish ${index.memory_id ?? ''}\` shares the index.`
        : ''),
    index.unembedded > 0 &&
      `Keywords work now. Vectors for ${index.unembedded} of them follow in the background.`,
  );
}

function nameOf({ repo, branch }: Pick<CodeIndex, 'repo' | 'branch'>): string {
  return branch === null ? repo : `${repo} (${branch})`;
}

function listed(label: string, paths: string[]): string | false {
  const rest = paths.length > PATHS_NAMED ? `, and ${paths.length - PATHS_NAMED} more` : '';
  return paths.length > 0 && `${label}: ${inline(paths.slice(0, PATHS_NAMED).join(', '))}${rest}`;
}
