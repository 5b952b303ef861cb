// Written from the design's table of modes and the rules under it, and never from the policy's code.
//
// Each group is one mode: FULL, PROTECTED, ISOLATED.
// Each letter is one caller: outsider, reader, writer, approver, owner, admin (who is no member).
//   y done    S shared    P proposed    V private    - 403    ? 404

const READS = `
  import_list                     ?yyyy?  ?yyyy?  ?yyyy?
  memory_export                   ?yyyy?  ?yyyy?  ?yyyy?
  import_get:shared               ?yyyy?  ?yyyy?  ?yyyy?
  import_get:others-open          ??????  ??????  ??????
  import_upload:others-open       ??????  ??????  ??????
  freshness                       ?yyyy?  ?yyyy?  ?yyyy?
  graph_explore                   ?yyyy?  ?yyyy?  ?yyyy?
  code_search                     ?yyyy?  ?yyyy?  ?yyyy?
  code_list                       ?yyyy?  ?yyyy?  ?yyyy?
  commit_get                      ?yyyy?  ?yyyy?  ?yyyy?
  resolve_citation:shared         ?yyyy?  ?yyyy?  ?yyyy?
  resolve_citation:others-private ??????  ??????  ??????
  report_feedback:others-private  ??????  ??????  ??????
  context                         ?yyyy?  ?yyyy?  ?yyyy?
  draft_list                      ?yyyy?  ?yyyy?  ?yyyy?
  updates_take                    yyyyyy  yyyyyy  yyyyyy
  recall                          ?yyyy?  ?yyyy?  ?yyyy?
  memory_list                     ?yyyy?  ?yyyy?  ?yyyy?
  memory_get:shared               ?yyyy?  ?yyyy?  ?yyyy?
  memory_get:own-private          ?yyyy?  ?yyyy?  ?yyyy?
  memory_get:others-private       ??????  ??????  ??????
  fact_history:shared             ?yyyy?  ?yyyy?  ?yyyy?
  fact_history:others-private     ??????  ??????  ??????
  command_get:own                 ?yyyy?  ?yyyy?  ?yyyy?
  command_get:others              ??????  ??????  ??????
  conflict_check                  ?yyyy?  ?yyyy?  ?yyyy?
  conflict_get                    ?yyyy?  ?yyyy?  ?yyyy?
  plan_check                      ?yyyy?  ?yyyy?  ?yyyy?
  passage_check                   ?yyyy?  ?yyyy?  ?yyyy?
  proposal_queue                  ?yyyy?  ?yyyy?  ?yyyy?
  proposal_list                   ?yyyy?  ?yyyy?  ?yyyy?
  proposal_get:own                ?yyyy?  ?yyyy?  ?yyyy?
  proposal_get:others             ???yy?  ???yy?  ???yy?
  whoami                          yyyyyy  yyyyyy  yyyyyy
  pool_list                       yyyyyy  yyyyyy  yyyyyy
  fact_invalidate:others-private  ??????  ??????  ??????
  memory_erase:others-private     ??????  ??????  ??????
  publish:others-private          ??????  ??????  ??????`;

const WRITES = `
  import_start                    ?-yyy?  ?-yyy?  ?-yyy?
  import_upload:own               ?-yyy?  ?-yyy?  ?-yyy?
  import_run:own                  ?-yyy?  ?-yyy?  ?-yyy?
  import_publish:own-private      ?-yyy?  ?-yyy?  ?-yyy?
  import_undo:others              ?-yyy?  ?-yyy?  ?---y?
  report_feedback:shared          ?yyyy?  ?yyyy?  ?yyyy?
  commit_check                    ?-yyy?  ?-yyy?  ?-yyy?
  commit_record                   ?-yyy?  ?-yyy?  ?-yyy?
  code_manifest                   ?-yyy?  ?-yyy?  ?-yyy?
  code_update                     ?-SSS?  ?-PPP?  ?-VVV?
  capture                         ?-yyy?  ?-yyy?  ?-yyy?
  observe                         ?-VVV?  ?-VVV?  ?-VVV?
  remember                        ?-SSS?  ?-PPP?  ?-VVV?
  remember:private                ?-VVV?  ?-VVV?  ?-VVV?
  remember_many                   ?-SSS?  ?-PPP?  ?-VVV?
  publish:own-private             ?-SSS?  ?-PPP?  ?-SSS?
  fact_supersede:own-private      ?-VVV?  ?-VVV?  ?-VVV?
  fact_supersede:own              ?-SSS?  ?-PPP?  ?-SSS?
  fact_supersede:others           ?-SSS?  ?-PPP?  ?---S?
  fact_invalidate:others          ?-SSS?  ?-PPP?  ?---S?
  fact_reactivate:others          ?-SSS?  ?-PPP?  ?---S?
  conflict_resolve:others         ?-SSS?  ?-PPP?  ?---S?
  conflict_undo:others            ?-SSS?  ?-PPP?  ?---S?
  proposal_withdraw:own           ?yyyy?  ?yyyy?  ?yyyy?
  proposal_withdraw:others        ???--?  ???--?  ???--?`;

const NO_WRITES = `
  import_start                    ?----?  ?----?  ?----?
  import_upload:own               ?----?  ?----?  ?----?
  import_run:own                  ?----?  ?----?  ?----?
  import_publish:own-private      ?----?  ?----?  ?----?
  import_undo:others              ?----?  ?----?  ?----?
  report_feedback:shared          ?----?  ?----?  ?----?
  commit_check                    ?----?  ?----?  ?----?
  commit_record                   ?----?  ?----?  ?----?
  code_manifest                   ?----?  ?----?  ?----?
  code_update                     ?----?  ?----?  ?----?
  capture                         ?----?  ?----?  ?----?
  observe                         ?----?  ?----?  ?----?
  remember                        ?----?  ?----?  ?----?
  remember:private                ?----?  ?----?  ?----?
  remember_many                   ?----?  ?----?  ?----?
  publish:own-private             ?----?  ?----?  ?----?
  fact_supersede:own-private      ?----?  ?----?  ?----?
  fact_supersede:own              ?----?  ?----?  ?----?
  fact_supersede:others           ?----?  ?----?  ?----?
  fact_invalidate:others          ?----?  ?----?  ?----?
  fact_reactivate:others          ?----?  ?----?  ?----?
  conflict_resolve:others         ?----?  ?----?  ?----?
  conflict_undo:others            ?----?  ?----?  ?----?
  proposal_withdraw:own           ?----?  ?----?  ?----?
  proposal_withdraw:others        ???--?  ???--?  ???--?`;

const POWERS = `
  feedback_dismiss:others         ???yy?  ???yy?  ???yy?
  invite_create                   ?---yy  ?---yy  ?---yy
  invite_revoke                   ????yy  ????yy  ????yy
  machine_add                     yyyyyy  yyyyyy  yyyyyy
  conflict_dismiss                ?-yyy?  ?--yy?  ?--yy?
  conflict_reopen                 ?-yyy?  ?--yy?  ?--yy?
  proposal_approve:own            ?----?  ?----?  ?----?
  proposal_approve:others         ???yy?  ???yy?  ???yy?
  proposal_reject:others          ???yy?  ???yy?  ???yy?
  proposal_edit:others            ???PP?  ???PP?  ???PP?
  webhook_set                     ?----y  ?----y  ?----y
  webhook_remove                  ?----y  ?----y  ?----y
  pool_create                     -----y  -----y  -----y
  pool_update                     ?---yy  ?---yy  ?---yy
  pool_archive                    ?---yy  ?---yy  ?---yy
  member_add                      ?---yy  ?---yy  ?---yy
  member_remove                   ?---yy  ?---yy  ?---yy
  user_create                     -----y  -----y  -----y
  user_disable                    -----y  -----y  -----y
  user_enable                     -----y  -----y  -----y
  dead_letter_retry               -----y  -----y  -----y
  user_promote                    -----y  -----y  -----y
  user_demote                     -----y  -----y  -----y
  user_offboard                   -----y  -----y  -----y
  user_erase                      -----y  -----y  -----y
  memory_erase:own-private        ?yyyy?  ?yyyy?  ?yyyy?
  memory_erase:own                ?-yyy?  ?---y?  ?-yyy?
  memory_erase:others             ?---y?  ?---y?  ?---y?
  memory_erase:own-proposal       ?yyyy?  ?yyyy?  ?yyyy?
  memory_erase:others-proposal    ???-y?  ???-y?  ???-y?
  token_issue:own                 yyyyyy  yyyyyy  yyyyyy
  token_issue:others              -----y  -----y  -----y
  token_revoke:own                yyyyyy  yyyyyy  yyyyyy
  token_revoke:others             ?????y  ?????y  ?????y`;

const NO_POWERS = `
  invite_revoke                   ------  ------  ------
  machine_add                     ------  ------  ------
  conflict_dismiss                ?----?  ?----?  ?----?
  conflict_reopen                 ?----?  ?----?  ?----?
  proposal_approve:own            ?----?  ?----?  ?----?
  proposal_approve:others         ???--?  ???--?  ???--?
  proposal_reject:others          ???--?  ???--?  ???--?
  proposal_edit:others            ???--?  ???--?  ???--?
  pool_create                     ------  ------  ------
  user_create                     ------  ------  ------
  user_disable                    ------  ------  ------
  user_enable                     ------  ------  ------
  dead_letter_retry               ------  ------  ------
  user_promote                    ------  ------  ------
  user_demote                     ------  ------  ------
  user_offboard                   ------  ------  ------
  user_erase                      ------  ------  ------
  memory_erase:own-private        ?----?  ?----?  ?----?
  memory_erase:own                ?----?  ?----?  ?----?
  memory_erase:others             ?----?  ?----?  ?----?
  memory_erase:own-proposal       ?----?  ?----?  ?----?
  memory_erase:others-proposal    ???--?  ???--?  ???--?
  token_issue:own                 ------  ------  ------
  token_issue:others              ------  ------  ------
  token_revoke:own                ------  ------  ------
  token_revoke:others             ------  ------  ------`;

// A personal token of the admin's sees every pool, so there a refusal is no 404.
const NO_POOL_POWERS = `
  feedback_dismiss:others         ???--?  ???--?  ???--?
  invite_create                   ?-----  ?-----  ?-----
  webhook_set                     ?-----  ?-----  ?-----
  webhook_remove                  ?-----  ?-----  ?-----
  pool_update                     ?-----  ?-----  ?-----
  pool_archive                    ?-----  ?-----  ?-----
  member_add                      ?-----  ?-----  ?-----
  member_remove                   ?-----  ?-----  ?-----`;

const RECORDS = `
  feedback_list                   ?yyyy?  ?yyyy?  ?yyyy?
  invite_list                     yyyyyy  yyyyyy  yyyyyy
  login_link                      yyyyyy  yyyyyy  yyyyyy
  webhook_get                     ?---yy  ?---yy  ?---yy
  pool_overview                   ?yyyyy  ?yyyyy  ?yyyyy
  member_list                     ?yyyyy  ?yyyyy  ?yyyyy
  daemon_status                   -----y  -----y  -----y
  user_list                       -----y  -----y  -----y
  token_list                      yyyyyy  yyyyyy  yyyyyy
  audit_list                      ?yyyyy  ?yyyyy  ?yyyyy`;

const AGENT_LIMITS = `
  feedback_list                   ?----?  ?----?  ?----?
  feedback_dismiss:others         ------  ------  ------
  invite_create                   ?----?  ?----?  ?----?
  invite_list                     ------  ------  ------
  login_link                      ------  ------  ------
  webhook_set                     ?----?  ?----?  ?----?
  webhook_get                     ?----?  ?----?  ?----?
  webhook_remove                  ?----?  ?----?  ?----?
  pool_overview                   ?yyyy?  ?yyyy?  ?yyyy?
  pool_update                     ?----?  ?----?  ?----?
  pool_archive                    ?----?  ?----?  ?----?
  member_add                      ?----?  ?----?  ?----?
  member_remove                   ?----?  ?----?  ?----?
  member_list                     ?yyyy?  ?yyyy?  ?yyyy?
  daemon_status                   ------  ------  ------
  user_list                       ------  ------  ------
  token_list                      ------  ------  ------
  audit_list                      ?----?  ?----?  ?----?`;

export const MODES = ['FULL', 'PROTECTED', 'ISOLATED'];
export const CALLERS = ['outsider', 'reader', 'writer', 'approver', 'owner', 'admin'];
export const TABLES = {
  personal: READS + WRITES + POWERS + RECORDS,
  agent: READS + WRITES + NO_POWERS + AGENT_LIMITS,
  'read-only': READS + NO_WRITES + NO_POWERS + NO_POOL_POWERS + RECORDS,
};

export function expectationsFor(mode, caller, token) {
  const rows = TABLES[token]
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/ +/));
  return Object.fromEntries(
    rows.map(([step, ...groups]) => [step, groups[MODES.indexOf(mode)][CALLERS.indexOf(caller)]]),
  );
}
