import { POOL_FILE } from '@lorepool/client';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { RecordFlags } from '../commits/record';
import { jsonOption, wholeNumber } from '../options';

const poolOption = (): Option =>
  new Option(
    '--pool <name>',
    `if left out: the hook's, else the one in ${POOL_FILE}, else the token's default or only pool`,
  );

export function addCommits(program: Command): void {
  const commits = program.command('commits').description('record why commits were made, and look that up');

  commits
    .command('record')
    .description("record the log's commits that the pool lacks; run it again to resume")
    .argument('[revisions...]', 'a branch or a range such as v1.0..main (default: the current branch)')
    .addOption(poolOption())
    .option('--since <date>', 'only those committed since then, such as 2026-03-01', date)
    .option('--limit <n>', 'only the newest so many, trivial ones included', wholeNumber)
    .option('--dry-run', 'list what would be sent, and change nothing')
    .option('--list-trivial', 'list the commits that are left out, and why')
    .option('--again', 'propose again what was rejected, withdrawn or has expired')
    .addOption(jsonOption())
    .action(async (revisions: string[], flags: RecordFlags, command: Command) => {
      await (await import('../commits/record')).record(revisions, flags, command);
    });

  commits
    .command('show')
    .description('say why a commit was made: its message, files and linked decisions')
    .argument('[commit]', 'a hash, or any name that git knows it by', 'HEAD')
    .addOption(poolOption())
    .addOption(jsonOption())
    .action(async (name: string, { pool }: { pool?: string }, command: Command) => {
      await (await import('../commits/show')).show(name, pool, command);
    });

  commits
    .command('install')
    .description('add a git hook that records your commits in this clone')
    .option('--pool <name>', `if left out: the one in ${POOL_FILE}, else the token's default or only pool`)
    .addOption(jsonOption())
    .action(async ({ pool }: { pool?: string }, command: Command) => {
      await (await import('../commits/hook')).install(pool, command);
    });

  commits
    .command('uninstall')
    .description('remove the git hook, and restore what was there')
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) => {
      await (await import('../commits/hook')).uninstall(command);
    });
}

/** git itself would take any word for a date, and then find nothing. */
function date(value: string): Date {
  const parsed = new Date(value);
  const isReal =
    !Number.isNaN(parsed.getTime()) &&
    new Date(value.slice(0, 10)).getUTCDate() === Number(value.slice(8, 10));
  if (/^\d{4}-\d\d-\d\d(?:$|T)/.test(value) && isReal) return parsed;
  throw new InvalidArgumentError('Give a date (2026-03-01) or a time (2026-03-01T09:30:00+01:00).');
}
