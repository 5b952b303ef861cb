import type { OperationName } from './contract';

/** The daemon's hints name operations, which whoever has a terminal knows as commands. */
export const COMMAND_OF: Partial<Record<OperationName, string>> = {
  conflict_check: 'conflicts list',
  conflict_get: 'conflicts show',
  conflict_reopen: 'conflicts reopen',
  conflict_undo: 'conflicts reopen',
  fact_history: 'memory history',
  feedback_list: 'feedback',
  import_list: 'imports list',
  invite_list: 'invite list',
  member_add: 'pool add-member',
  member_list: 'pool members',
  memory_list: 'memory list',
  pool_archive: 'pool archive --undo',
  pool_create: 'pool create',
  pool_list: 'pool list',
  pool_update: 'pool update',
  proposal_list: 'proposals list',
  proposal_withdraw: 'proposals withdraw',
  token_list: 'token list',
  user_create: 'user create',
  user_enable: 'user enable',
  user_promote: 'user promote',
  whoami: 'whoami',
};
