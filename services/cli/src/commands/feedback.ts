import { allPages } from '@lorepool/client';
import { FEEDBACK_VERDICTS, type FeedbackVerdict } from '@lorepool/contract/light';
import { formatNotices, lines } from '@lorepool/report';
import type { Command } from 'commander';
import { runAll, runOne, type Task } from '../batch';
import { connect } from '../connection';
import { choiceOption, jsonOption, reasonOption } from '../options';
import { print } from '../output';
import { formatReports } from '../views/reports';

const DESCRIPTIONS: Record<FeedbackVerdict, string> = {
  useful: 'say that a memory helped',
  wrong: "tell a memory's author and the approvers that it is wrong",
  outdated: "tell a memory's author and the approvers that it no longer holds",
};

const ENDINGS = {
  open: 'is open.',
  dismissed: 'is closed: its memory still holds.',
  retired: 'is closed: its memory is retired.',
};

export function addFeedback(program: Command): void {
  const feedback = program
    .command('feedback')
    .description('mark memories as useful, wrong or outdated, and read such reports');

  feedback
    .command('list', { isDefault: true })
    .description('list the reports that you could act on, newest first')
    .option('--pool <name>', 'all of your pools if left out')
    .addOption(choiceOption('--status <status>', 'open if left out', ['open', 'closed', 'all']))
    .addOption(jsonOption())
    .action(
      async ({ pool, status }: { pool?: string; status?: 'open' | 'closed' | 'all' }, command: Command) => {
        const call = connect(command);
        const pages = await allPages((page) => call('feedback_list', { pool, status, ...page }));
        const reports = pages.flatMap((page) => page.reports);
        print(command, { reports, total: reports.length }, () => formatReports(reports));
      },
    );

  for (const verdict of FEEDBACK_VERDICTS) {
    feedback
      .command(verdict)
      .description(DESCRIPTIONS[verdict])
      .argument('<id>', "the memory's id")
      .addOption(reasonOption())
      .addOption(jsonOption())
      .action(async (id: string, { reason }: { reason?: string }, command: Command) => {
        print(command, await connect(command)('report_feedback', { id, verdict, reason }), (reply) =>
          lines(
            `${id} is marked as ${reply.verdict}.`,
            reply.masked.length > 0 && `Secrets were masked: ${reply.masked.join(', ')}.`,
            formatNotices(reply.notices),
          ),
        );
      });
  }

  feedback
    .command('dismiss')
    .description('close reports, because their memories still hold')
    .argument('<ids...>', "the reports' ids")
    .option('--undo', 'open them again')
    .addOption(jsonOption())
    .action(async (ids: string[], { undo }: { undo?: boolean }, command: Command) => {
      const call = connect(command);
      const taskOf = (id: string): Task => ({
        subject: { id },
        async run() {
          const reply = await call('feedback_dismiss', { id, undo });
          return { reply, text: `${reply.id} ${ENDINGS[reply.status]}` };
        },
      });
      const [only, ...others] = ids.map(taskOf);
      await (only && others.length === 0 ? runOne(command, only) : runAll(command, ids.map(taskOf)));
    });
}
