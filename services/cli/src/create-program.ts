import { Command } from 'commander';
import { addAudit } from './commands/audit';
import { addCheck } from './commands/check';
import { addConflicts } from './commands/conflicts';
import { addContext } from './commands/context';
import { addDaemonCommands } from './commands/daemon';
import { addDashboard } from './commands/dashboard';
import { addDetectCommands } from './commands/detect';
import { addDoctor } from './commands/doctor';
import { addDrafts } from './commands/drafts';
import { addGraph } from './commands/graph';
import { addImports } from './commands/imports';
import { addCommits } from './commands/commits';
import { addCode } from './commands/code';
import { addFeedback } from './commands/feedback';
import { addHook } from './commands/hook';
import { addInit } from './commands/init';
import { addInvite } from './commands/invite';
import { addJoin } from './commands/join';
import { addLogin } from './commands/login';
import { addMcp } from './commands/mcp';
import { addMemory } from './commands/memory';
import { addPool } from './commands/pool';
import { addProposals } from './commands/proposals';
import { addRecall } from './commands/recall';
import { addRemember } from './commands/remember';
import { addReview } from './commands/review';
import { addToken } from './commands/token';
import { addUser } from './commands/user';
import { addBackup } from './commands/backup';
import { addModels } from './commands/models';
import { addSettings } from './environment';
import { adminOption, dataOption } from './options';
import { VERSION } from './package-files';

export function createProgram(): Command {
  const program = new Command('lorepool')
    .description('A self-hosted team memory for coding agents that notices when they contradict each other.')
    .version(VERSION)
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride()
    .addHelpText(
      'after',
      '\nCommands reach the daemon at LOREPOOL_URL with LOREPOOL_TOKEN.\n' +
        'Exit codes: 0 fine, 1 a --fail-on gate failed, 2 the command could not do its job.',
    );

  addSettings(program, [adminOption(), dataOption()]);

  for (const add of [
    addDaemonCommands,
    addInvite,
    addJoin,
    addLogin,
    addInit,
    addDoctor,
    addMcp,
    addHook,
    addRemember,
    addRecall,
    addContext,
    addMemory,
    addDrafts,
    addGraph,
    addImports,
    addCommits,
    addCode,
    addFeedback,
    addReview,
    addProposals,
    addConflicts,
    addDashboard,
    addCheck,
    addDetectCommands,
    addPool,
    addUser,
    addToken,
    addAudit,
    addBackup,
    addModels,
  ]) {
    add(program);
  }
  return program;
}
