import { PROPOSAL_STATUSES } from '@lorepool/contract/light';
import { Option, type Command } from 'commander';
import { withDetailFlags } from '../detail-flags';
import { choiceOption, jsonOption, list, poolOption, reasonOption } from '../options';
import type { DecideFlags } from '../proposals/decide';
import type { EditFlags } from '../proposals/edit';
import type { ListFlags } from '../proposals/list';

export function addProposals(program: Command): void {
  const proposals = program.command('proposals').description('list, read and decide on proposals');
  const subcommand = (usage: string, description: string): Command =>
    proposals.command(usage).description(description).addOption(jsonOption());
  const deciding =
    (decision: 'approve' | 'reject' | 'withdraw') =>
    async (ids: string[], flags: DecideFlags, command: Command): Promise<void> =>
      (await import('../proposals/decide')).decide(command, decision, ids, flags);

  subcommand('list', 'list proposals, oldest first')
    .addOption(poolOption())
    .addOption(
      choiceOption('--status <status>', 'pending if left out, or all with --mine', [
        ...PROPOSAL_STATUSES,
        'all',
      ]),
    )
    .option('--mine', 'only your own, with the reason for each rejection')
    .action(async (flags: ListFlags, command: Command) =>
      (await import('../proposals/list')).listProposals(command, flags),
    );

  subcommand('show <id>', 'show a proposal with its votes and conflicts')
    .option('--all', 'every change, and not only the first 20')
    .action(async (id: string, { all }: { all?: boolean }, command: Command) =>
      (await import('../proposals/show')).showProposal(command, id, all),
    );

  withFilters(
    subcommand('approve [ids...]', 'vote for proposals; the last vote commits one')
      .addOption(reasonOption())
      .option(
        '--supersede <memory>',
        'also replace this memory that it clashes with, or all; may be repeated',
        list,
      ),
  ).action(deciding('approve'));

  withFilters(
    subcommand('reject [ids...]', 'close proposals; their authors see the reason').addOption(reasonOption()),
  ).action(deciding('reject'));

  withDetailFlags(
    subcommand('edit <id>', 'reject a proposal, and propose your own wording in its place')
      .argument('[text]', 'the new text, or - to read it from standard input; kept if left out')
      .addOption(reasonOption()),
  ).action(async (id: string, text: string | undefined, flags: EditFlags, command: Command) =>
    (await import('../proposals/edit')).editProposal(command, id, text, flags),
  );

  subcommand('withdraw <ids...>', 'take back your own proposals')
    .addOption(reasonOption())
    .action(deciding('withdraw'));
}

function withFilters(command: Command): Command {
  return command
    .option('--dry-run', 'only list the proposals that it would take')
    .optionsGroup('In place of ids, those that wait for your vote and match every filter:')
    .option('--pool <name>', 'in this pool')
    .option('--author <user>', 'by this person')
    .option('--agent <label>', 'sent with a token of this label')
    .addOption(new Option('--clean', 'checked, and without a conflict').conflicts('conflicting'))
    .option('--conflicting', 'with a conflict')
    .option('--older-than <age>', 'such as 12h, 3d or 2w')
    .option('--all', 'all of them');
}
