import { applyCapture } from '../commands/capture';
import { conflictResolve } from '../commands/conflict-resolve';
import { conflictUndo } from '../commands/conflict-undo';
import { factInvalidate, factReactivate, factSupersede } from '../commands/facts';
import { proposalApprove } from '../commands/proposal-approve';
import { proposalReject, proposalWithdraw } from '../commands/proposal-close';
import { proposalEdit } from '../commands/proposal-edit';
import { publish } from '../commands/publish';
import { remember } from '../commands/remember';
import { IMPORT_APPLIERS } from '../imports/appliers';
import { COMMIT_APPLIERS } from '../commits/appliers';
import { CODE_APPLIERS } from '../code/appliers';
import type { Command } from './command';

export type ChangeName =
  | 'remember'
  | 'publish'
  | 'fact_supersede'
  | 'fact_invalidate'
  | 'fact_reactivate'
  | 'conflict_resolve'
  | 'conflict_undo'
  | 'proposal_edit';
export type VoteName = 'proposal_approve' | 'proposal_reject' | 'proposal_withdraw';
export type CommandName = ChangeName | VoteName;

export const COMMANDS: { [Name in CommandName]: Command<Name> } = {
  remember,
  publish,
  fact_supersede: factSupersede,
  fact_invalidate: factInvalidate,
  fact_reactivate: factReactivate,
  conflict_resolve: conflictResolve,
  conflict_undo: conflictUndo,
  proposal_edit: proposalEdit,
  proposal_approve: proposalApprove,
  proposal_reject: proposalReject,
  proposal_withdraw: proposalWithdraw,
};

/** `capture` and `observe` accept their own commands: one for each statement. */
export const APPLIERS = {
  ...COMMANDS,
  ...IMPORT_APPLIERS,
  ...COMMIT_APPLIERS,
  ...CODE_APPLIERS,
  capture: { apply: applyCapture },
};
