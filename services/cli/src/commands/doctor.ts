import type { Command } from 'commander';
import { databaseOptions } from '../daemon/server-options';
import { toolOption } from '../editors/tool-option';
import { addSettings } from '../environment';
import { jsonOption } from '../options';

export function addDoctor(program: Command): void {
  const doctor = program
    .command('doctor')
    .summary('say what is wrong with your set-up or, for an admin, with the daemon')
    .description(
      "try the daemon, the token, the pool and each tool's settings, and say what is wrong. An admin is shown the " +
        'last good write, the backlog, the dead letters and the models, from the database itself if the daemon is down',
    )
    .addOption(toolOption('only these'))
    .option('--retry-dead-letters', 'first queue the jobs that were given up again (admin)')
    .addOption(jsonOption());
  addSettings(doctor, databaseOptions()).action(async (_flags: unknown, command: Command) => {
    const { runDoctor } = await import('../doctor/run-doctor');
    await runDoctor(command);
  });
}
