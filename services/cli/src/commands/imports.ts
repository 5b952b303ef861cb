import { Option, type Command } from 'commander';
import type { ExportFlags } from '../imports/export';
import type { ImportFlags } from '../imports/import';
import { choiceOption, jsonOption, poolOption } from '../options';

export function addImports(program: Command): void {
  program
    .command('import')
    .description('store what documents say as memories; run it again to bring in their changes')
    .argument('<paths...>', 'Markdown, text or JSON Lines files, or folders of them')
    .addOption(poolOption())
    .option('--dry-run', 'list what would change, and store nothing')
    .option('--prune', 'allow retiring over a tenth of what these paths gave')
    .option('--switch', 'follow this checkout from now on, though it is another branch or behind')
    .addOption(new Option('--watch', 'keep running, and import each change').conflicts('dryRun'))
    .option('--source <name>', "the source's name, for a folder outside git that several people import")
    .option('--private', 'keep it to yourself, whatever the mode of the pool')
    .addOption(jsonOption())
    .action(async (paths: string[], flags: ImportFlags, command: Command) =>
      (await import('../imports/import')).runImport(command, paths, flags),
    );

  const imports = program
    .command('imports')
    .description('list, undo and publish the batches that import made');
  imports
    .command('list', { isDefault: true })
    .description('list batches, newest first')
    .addOption(poolOption())
    .addOption(jsonOption())
    .action(async ({ pool }: { pool?: string }, command: Command) =>
      (await import('../imports/batches')).listBatches(command, pool),
    );
  for (const [action, description] of [
    ['undo', 'retire what a batch added, and bring back what it retired'],
    ['publish', 'share one of your private batches'],
  ] as const) {
    imports
      .command(`${action} <id>`)
      .description(description)
      .addOption(jsonOption())
      .action(async (id: string, _flags: unknown, command: Command) =>
        (await import('../imports/batches')).changeBatch(command, action, id),
      );
  }

  program
    .command('export')
    .description('write a pool as a Markdown vault, or as JSON Lines')
    .argument(
      '[path]',
      'a folder for a vault, or a .jsonl file; JSON Lines go to standard output if left out',
    )
    .addOption(poolOption())
    .addOption(choiceOption('--format <format>', 'if the path does not tell', ['markdown', 'jsonl']))
    .option('--output <path>', 'the same as the argument')
    .option('--private', 'your private memories as well')
    .option('--history', 'superseded and invalid memories as well')
    .addOption(jsonOption())
    .action(async (path: string | undefined, flags: ExportFlags, command: Command) =>
      (await import('../imports/export')).runExport(command, path ?? flags.output, flags),
    );
}
