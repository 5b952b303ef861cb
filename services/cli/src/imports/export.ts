import { allPages } from '@lorepool/client';
import { exportJsonLines, exportVault, jsonLinesOf } from '@lorepool/importing';
import { counted, inline } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { EXIT } from '../exit-codes';
import { usageError } from '../options';
import { print } from '../output';
import { poolHere } from '../pool-here';
import { logToStderr } from '../status-display';

export interface ExportFlags {
  pool?: string;
  format?: 'markdown' | 'jsonl';
  output?: string;
  private?: boolean;
  history?: boolean;
}

export async function runExport(
  command: Command,
  given: string | undefined,
  flags: ExportFlags,
): Promise<void> {
  const path = given === '-' ? undefined : given;
  const format =
    flags.format ?? (path === undefined || /\.(?:jsonl|ndjson)$/i.test(path) ? 'jsonl' : 'markdown');
  if (path === '' || (path === undefined && format === 'markdown'))
    throw usageError('Name the folder or file to write.');
  const call = connect(command);
  const wanted = { pool: poolHere(flags), private: flags.private, history: flags.history };
  const pages = await allPages((page) => call('memory_export', { ...wanted, ...page }));
  const [{ pool }] = pages;
  const memories = pages.flatMap((page) => page.memories);
  if (path === undefined) return void process.stdout.write(jsonLinesOf(memories));

  const result = (format === 'jsonl' ? exportJsonLines : exportVault)(path, pool, memories);
  for (const file of result.kept) logToStderr(`${file} is left as it is: no export wrote what it holds.`);
  print(command, { pool, path, format, memories: memories.length, ...result }, ({ written, removed }) =>
    inline(
      `Exported ${counted(memories.length, 'memory', 'memories')} of ${pool} to ${path}: ` +
        `${counted(written, 'file')} written${removed > 0 ? `, ${removed} removed` : ''}.`,
    ),
  );
  if (result.kept.length > 0) process.exitCode = EXIT.failed;
}
