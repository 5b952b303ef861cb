import { formatAuthor } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { jsonOption, wholeNumber } from '../options';
import { print, table } from '../output';

export function addAudit(program: Command): void {
  showsAudit(
    program
      .command('audit')
      .description('show the newest entries of the audit trail that you may read, in and outside pools')
      .addOption(jsonOption()),
  );
}

/** If the command takes an argument, that names the pool. */
export function showsAudit(command: Command): void {
  command
    .option('--limit <n>', 'how many (default: 50)', wholeNumber)
    .option('--cursor <cursor>', 'go on where an earlier list ended')
    .action(async () => {
      const { limit, cursor } = command.opts<{ limit?: number; cursor?: string }>();
      const reply = await connect(command)('audit_list', { pool: command.args[0], limit, cursor });
      const rows = reply.entries.map(({ at, actor, action, pool, user, target_id: targetId }) => [
        at,
        formatAuthor(actor),
        action,
        pool ?? '',
        [user, targetId].filter((part) => part !== null).join(' '),
      ]);
      const older =
        reply.next_cursor === null ? '' : `\nFor older entries, add --cursor ${reply.next_cursor}`;
      print(
        command,
        reply,
        () => table(['TIME', 'ACTOR', 'ACTION', 'POOL', 'ON'], rows, 'No entries.') + older,
      );
    });
}
