import { resolve } from 'node:path';
import { POOL_FILE, repositoryPools } from '@lorepool/client';
import type { Request } from '@lorepool/contract/light';
import type { SyncOptions } from '@lorepool/code';
import { formatChange, formatNotices, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { jsonOption, poolOption, reasonOption, usageError, wholeNumber } from '../options';
import { poolHere } from '../pool-here';
import { print } from '../output';
import { formatIndexes, formatResult, formatSync } from '../views/code';

export function addCode(program: Command): void {
  program
    .command('index')
    .description("make a repository's code searchable, or refresh what has changed")
    .argument('[path]', 'the repository, or a folder in it', '.')
    .addOption(poolOption())
    .option('--repo <name>', "if left out: its remote's address, else its folder's name")
    .option('--branch <name>', 'if left out: the one that is checked out')
    .option('--private', 'keep it to yourself, whatever the mode of the pool')
    .option('--dry-run', 'show what would change, and send nothing')
    .option('--wait', 'wait for the vectors too; keywords work at once')
    .option('--force', 'even if this checkout is behind the index, or lacks most of its files')
    .addOption(jsonOption())
    .action(async (path: string, flags: SyncOptions, command: Command) => {
      const { syncIndex } = await import('@lorepool/code');
      const { showCount } = await import('../status-display');
      const [call, options] = [connect(command), { ...flags, pool: poolHere(flags, resolve(path)) }];
      const counter = showCount();
      const report = await syncIndex(call, path, options, counter.show).finally(counter.finish);
      print(command, report, formatSync);
    });

  const code = program.command('code').description('search, list and remove indexed code');

  code
    .command('search')
    .description('search the indexed code by meaning and keywords')
    .argument('<query...>', 'a question, a symbol or a path')
    .option(
      '--pool <name>',
      `if left out: those in ${POOL_FILE}, else the token's default pool, else all of its pools`,
    )
    .option('--repo <name>', 'only this repository')
    .option('--branch <name>', 'only this branch')
    .option('--path <path>', 'only this file or folder, or what matches this glob')
    .option('--language <name>', 'only this language, such as python or ts')
    .option('--limit <n>', 'how many results (default: 10)', wholeNumber)
    .addOption(jsonOption())
    .action(async (words: string[], flags: Omit<Request<'code_search'>, 'query'>, command: Command) => {
      const { pool, repo, branch, path, language, limit } = flags;
      const named = pool === undefined ? repositoryPools(process.cwd()) : { pool };
      const request = { query: words.join(' '), repo, branch, path, language, limit, ...named };
      print(command, await connect(command)('code_search', request), ({ results, notices }) =>
        lines(formatNotices(notices), results.map(formatResult).join('\n\n') || 'Nothing found.'),
      );
    });

  code
    .command('list')
    .description("list a pool's indexes")
    .addOption(poolOption())
    .addOption(jsonOption())
    .action(async (flags: { pool?: string }, command: Command) => {
      const { listIndexes } = await import('@lorepool/code');
      print(command, { indexes: await listIndexes(connect(command), poolHere(flags)) }, formatIndexes);
    });

  code
    .command('remove')
    .description('retire an index; `memory reactivate` brings it back within a day')
    .argument('<id>', 'the memory that admits it, from `code list`')
    .addOption(reasonOption())
    .addOption(jsonOption())
    .action(async (id: string, { reason }: { reason?: string }, command: Command) => {
      if (id.startsWith('prop_'))
        throw usageError(
          'That index is only proposed.',
          'Its author takes it back with `lorepool proposals withdraw`.',
        );
      const call = connect(command);
      if ((await call('memory_get', { id })).memory.kind !== 'repository')
        throw usageError(`${id} is not the memory of an index.`, 'Take the id from `lorepool code list`.');
      print(command, await call('fact_invalidate', { id, reason }), (change) =>
        formatChange(change, 'Removed'),
      );
    });
}
