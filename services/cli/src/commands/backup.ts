import { LoreError } from '@lorepool/contract/light';
import type { Command } from 'commander';
import type { Place } from '../backup/backup';
import { formatSummary } from '../backup/summary';
import { databaseOptions, type DatabaseSettings } from '../daemon/server-options';
import { addSettings } from '../environment';
import { jsonOption } from '../options';
import { print } from '../output';

export function addBackup(program: Command): void {
  const onDatabase = (name: string, description: string): Command =>
    addSettings(program.command(name).description(description), databaseOptions()).addOption(jsonOption());

  onDatabase('backup', 'write the whole database to one file, on its host, whether or not the daemon runs')
    .argument('<path>', 'the file to write, or a folder in which to name it after the time')
    .option('--force', 'replace the file if it exists')
    .action(async (path: string, { force = false }: { force?: boolean }, command: Command) => {
      const { backUp } = await import('../backup/backup');
      const summary = await backUp(await placeOf(command), path, force);
      print(command, summary, () => formatSummary(`Wrote ${summary.file}.`, summary));
    });

  onDatabase('restore', 'load a backup into a data folder or into Postgres, with the daemon stopped')
    .argument('<file>', 'what `lorepool backup` wrote')
    .option('--replace', 'delete the data that is there')
    .option('--check', 'only check that the file is whole and that this release can restore it')
    .action(async (file: string, flags: { replace?: boolean; check?: boolean }, command: Command) => {
      const { checkBackup, restoreBackup } = await import('../backup/restore');
      if (flags.replace && !flags.check) requireOneTarget(command);
      const summary = await (flags.check
        ? checkBackup(file)
        : restoreBackup(await placeOf(command), file, flags.replace ?? false));
      const outcome = flags.check ? `${summary.file} is whole.` : `Restored ${summary.file}.`;
      print(command, summary, () => formatSummary(outcome, summary));
    });
}

/** Whoever rehearses a restore in a folder may have the team's database in their environment. */
function requireOneTarget(command: Command): void {
  const sourceOf = (name: string): unknown => command.getOptionValueSourceWithGlobals(name);
  if (sourceOf('data') !== 'cli' || sourceOf('databaseUrl') !== 'env') return;
  throw new LoreError(
    'setup',
    '--data names a folder, but LOREPOOL_DATABASE_URL would have Postgres replaced.',
    {
      hint: 'Nothing was changed. Unset it to restore into the folder. For Postgres, give the folder as LOREPOOL_DATA.',
    },
  );
}

async function placeOf(command: Command): Promise<Place> {
  const { databaseUrlOf } = await import('../daemon/database-url');
  const settings = command.optsWithGlobals<DatabaseSettings & { data: string }>();
  return { data: settings.data, databaseUrl: await databaseUrlOf(settings) };
}
