import { allPages } from '@lorepool/client';
import { formatAuthor, formatDay } from '@lorepool/report';
import type { Command } from 'commander';
import { connect } from '../connection';
import { runErasure, withErasureFlags } from '../erasure';
import { jsonOption } from '../options';
import { print, table } from '../output';
import { formatOffboarding, formatUserErasure } from '../views/erasure';
import { poolTable } from './pool';

export function addUser(program: Command): void {
  const user = program.command('user').description('manage people (admin)');

  for (const [action, description, done] of [
    ['create', 'add a person', 'Created'],
    ['disable', 'lock a person out; their memories stay', 'Disabled'],
    ['enable', 'let a disabled person back in', 'Enabled'],
    ['promote', 'make a person an admin', 'Gave admin powers to'],
    ['demote', "withdraw a person's admin powers", 'Withdrew the admin powers of'],
  ] as const) {
    user
      .command(action)
      .description(description)
      .argument('<name>', "the person's name")
      .addOption(jsonOption())
      .action(async (name: string, _flags: unknown, command: Command) => {
        print(
          command,
          await connect(command)(`user_${action}`, { name }),
          (reply) => `${done} ${reply.user.name}.`,
        );
      });
  }

  user
    .command('offboard')
    .description("end all of a leaver's access, and list what they leave open")
    .argument('<name>', "the person's name")
    .option('--dry-run', 'say what it would do, and do none of it')
    .addOption(jsonOption())
    .action(async (name: string, { dryRun }: { dryRun?: boolean }, command: Command) => {
      print(command, await connect(command)('user_offboard', { name, dry_run: dryRun }), formatOffboarding);
    });

  withErasureFlags(user.command('erase'))
    .description('offboard a person, and erase their name and private memories for good')
    .argument('<name>', "the person's name")
    .option('--shared', 'also erase their shared memories, and the reasons that they gave')
    .action(async (name: string, { shared }: { shared?: boolean }, command: Command) => {
      const call = connect(command);
      await runErasure(
        command,
        (dryRun) => call('user_erase', { name, shared, dry_run: dryRun }),
        formatUserErasure,
      );
    });

  user
    .command('list')
    .description('list people')
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) => {
      const call = connect(command);
      const users = (await allPages((page) => call('user_list', page))).flatMap((page) => page.users);
      const rows = users.map(({ name, admin, disabled, created_at: createdAt }) => [
        name,
        formatDay(createdAt),
        disabled ? 'disabled' : admin ? 'admin' : 'active',
      ]);
      print(command, { users }, () => table(['USER', 'CREATED', 'STATE'], rows, 'No people.'));
    });

  program
    .command('whoami')
    .description('show your person, token and pools')
    .addOption(jsonOption())
    .action(async (_flags: unknown, command: Command) => {
      print(command, await connect(command)('whoami', {}), ({ user: name, token, pools }) => {
        const who = formatAuthor({ user: name, token_label: token.label });
        return `${who}, by the ${token.read_only ? 'read-only ' : ''}${token.kind} token ${token.id}\n\n${poolTable(pools)}`;
      });
    });
}
