import { describeError, LoreError, type OperationName } from '@lorepool/contract/light';
import { inertJson, inline } from '@lorepool/report';

/** The daemon's hints name operations, which a person at a terminal knows as commands. */
const COMMAND_OF: Partial<Record<OperationName, string>> = {
  conflict_check: 'check',
  fact_history: 'memory history',
  member_add: 'pool add-member',
  member_list: 'pool members',
  memory_list: 'memory list',
  pool_archive: 'pool archive --undo',
  pool_create: 'pool create',
  pool_list: 'pool list',
  pool_update: 'pool update',
  proposal_list: 'proposals list',
  token_list: 'token list',
  user_create: 'user create',
};

export function reportError(error: unknown, asJson: boolean): void {
  if (!(error instanceof LoreError)) {
    console.error(`lorepool: ${inline(describeError(error))}`);
    return;
  }
  if (asJson) console.log(inertJson({ error: error.toBody() }));
  console.error(`lorepool: ${inline(`${error.message} ${terminalHint(error.hint)}`)}`);
}

function terminalHint(hint: string): string {
  if (hint.includes('takes a JSON object')) return 'Add --help to see the usage.';
  return hint.replace('Name one as pool', 'Name one with --pool').replace(/\b[a-z]+_[a-z]+\b/g, (word) => {
    const command = COMMAND_OF[word as OperationName];
    return command === undefined ? word : `\`lorepool ${command}\``;
  });
}
