import type { z } from 'zod';
import { administrationOperations } from './operations/administration';
import { conflictOperations } from './operations/conflicts';
import { conversationOperations } from './operations/conversations';
import { graphOperations } from './operations/graph';
import { importOperations } from './operations/imports';
import { commitOperations } from './operations/commits';
import { codeOperations } from './operations/code';
import { feedbackOperations } from './operations/feedback';
import { forgettingOperations } from './operations/forgetting';
import { upkeepOperations } from './operations/upkeep';
import { joiningOperations } from './operations/joining';
import { memoryOperations } from './operations/memories';
import { proposalOperations } from './operations/proposals';
import { webhookOperations } from './operations/webhooks';

export const contract = {
  ...memoryOperations,
  ...conversationOperations,
  ...graphOperations,
  ...importOperations,
  ...commitOperations,
  ...codeOperations,
  ...feedbackOperations,
  ...conflictOperations,
  ...proposalOperations,
  ...administrationOperations,
  ...joiningOperations,
  ...webhookOperations,
  ...upkeepOperations,
  ...forgettingOperations,
};

export type OperationName = keyof typeof contract;
/** What a caller sends. */
export type Request<Name extends OperationName> = z.input<(typeof contract)[Name]['input']>;
/** The same once validated, with its defaults. */
export type Input<Name extends OperationName> = z.output<(typeof contract)[Name]['input']>;
export type Output<Name extends OperationName> = z.output<(typeof contract)[Name]['output']>;

export const OPERATION_NAMES = Object.keys(contract) as OperationName[];
