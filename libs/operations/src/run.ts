import { contract, parseInput, type OperationName, type Output } from '@lorepool/contract';
import { auditList } from './administration/audit';
import { conflictDismiss, conflictReopen } from './administration/conflict-status';
import { memberAdd, memberList, memberRemove } from './administration/members';
import { poolArchive, poolCreate, poolList, poolUpdate } from './administration/pools';
import { tokenIssue } from './administration/token-issue';
import { tokenList, tokenRevoke, whoami } from './administration/tokens';
import { userCreate, userDisable, userEnable, userList } from './administration/users';
import { webhookGet, webhookRemove, webhookSet } from './administration/webhooks';
import type { Call, Handler } from './call';
import { CONVERSATION_HANDLERS } from './conversations/handlers';
import { GRAPH_HANDLERS } from './graph/handlers';
import { IMPORT_HANDLERS } from './imports/handlers';
import { COMMIT_HANDLERS } from './commits/handlers';
import { CODE_HANDLERS } from './code/handlers';
import { FEEDBACK_HANDLERS } from './feedback/handlers';
import { FORGETTING_HANDLERS } from './forgetting/handlers';
import { UPKEEP_HANDLERS } from './upkeep/handlers';
import { withNews } from './news/with-news';
import { JOINING_HANDLERS } from './joining/handlers';
import { changeHandler, commandGet, rememberMany, voteHandler } from './pipeline/handlers';
import { conflictCheck } from './queries/conflict-check';
import { conflictGet } from './queries/conflict-get';
import { freshness } from './queries/freshness';
import { factHistory, memoryGet, memoryList } from './queries/memories';
import { passageCheck, planCheck } from './queries/plan-check';
import { poolOverview } from './queries/pool-overview';
import { proposalQueue } from './queries/proposal-queue';
import { proposalGet, proposalList } from './queries/proposals';
import { recall } from './queries/recall';
import { loginLink } from './sessions';

const HANDLERS: { [Name in OperationName]: Handler<Name> } = {
  remember: changeHandler('remember'),
  remember_many: rememberMany,
  recall,
  freshness,
  memory_get: memoryGet,
  memory_list: memoryList,
  publish: changeHandler('publish'),
  fact_supersede: changeHandler('fact_supersede'),
  fact_invalidate: changeHandler('fact_invalidate'),
  fact_reactivate: changeHandler('fact_reactivate'),
  fact_history: factHistory,
  command_get: commandGet,
  conflict_check: conflictCheck,
  conflict_get: conflictGet,
  conflict_resolve: changeHandler('conflict_resolve'),
  conflict_undo: changeHandler('conflict_undo'),
  conflict_dismiss: conflictDismiss,
  conflict_reopen: conflictReopen,
  plan_check: planCheck,
  passage_check: passageCheck,
  proposal_list: proposalList,
  proposal_queue: proposalQueue,
  proposal_get: proposalGet,
  proposal_approve: voteHandler('proposal_approve'),
  proposal_reject: voteHandler('proposal_reject'),
  proposal_edit: changeHandler('proposal_edit'),
  proposal_withdraw: voteHandler('proposal_withdraw'),
  whoami,
  user_create: userCreate,
  user_disable: userDisable,
  user_enable: userEnable,
  user_list: userList,
  token_issue: tokenIssue,
  token_revoke: tokenRevoke,
  token_list: tokenList,
  login_link: loginLink,
  pool_create: poolCreate,
  pool_update: poolUpdate,
  pool_archive: poolArchive,
  pool_list: poolList,
  pool_overview: poolOverview,
  member_add: memberAdd,
  member_remove: memberRemove,
  member_list: memberList,
  audit_list: auditList,
  webhook_set: webhookSet,
  webhook_get: webhookGet,
  webhook_remove: webhookRemove,
  ...CONVERSATION_HANDLERS,
  ...GRAPH_HANDLERS,
  ...IMPORT_HANDLERS,
  ...COMMIT_HANDLERS,
  ...CODE_HANDLERS,
  ...FEEDBACK_HANDLERS,
  ...JOINING_HANDLERS,
  ...UPKEEP_HANDLERS,
  ...FORGETTING_HANDLERS,
};

export async function runOperation<Name extends OperationName>(
  call: Call,
  name: Name,
  body: unknown,
): Promise<Output<Name>> {
  const input = parseInput(name, body);
  // Reading, voting, revoking and erasing go on, in the room that is left.
  if (['adds', 'retires'].includes(contract[name].effect)) call.disk.requireRoom();
  return withNews(call, name, input, () => HANDLERS[name](call, input));
}
