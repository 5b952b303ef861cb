import { LIMITS, type Proposal } from '@lorepool/contract/light';
import type { Command } from 'commander';
import { connect } from '../connection';
import { print } from '../output';
import { Page } from '../views/page';
import { writeCard, writeVerdict } from '../views/proposal-card';
import type { Dossier } from '../views/proposed-change';
import { dossierOf } from './dossier';

export async function showProposal(command: Command, id: string, all = false): Promise<void> {
  const call = connect(command);
  const reply = await call('proposal_get', { id });
  const { changes, change_count: count } = reply.proposal;
  while (all && changes.length < count) {
    const more = await call('proposal_get', { id, offset: changes.length, limit: LIMITS.pageSize });
    changes.push(...more.proposal.changes);
  }
  const dossier = await dossierOf(call, reply.proposal);
  print(command, reply, () => writeProposal(new Page(), dossier).toString());
}

export function writeProposal(page: Page, dossier: Dossier): Page {
  const { id, pool, status } = dossier.proposal;
  page.say(`${id}  ${pool}  ${status}`, page.colours.bold);
  if (status === 'pending') writeVerdict(page, dossier.proposal);
  writeCard(page, dossier);
  return page;
}

/** For a proposal that the caller has just made. */
export function writeWhoMustAct(page: Page, proposal: Proposal, indent = ''): void {
  const { id, pool, allowed, required_approvals: required } = proposal;
  const who = allowed.includes('approve')
    ? 'You may approve it yourself:'
    : `${required === 1 ? 'An approver' : `${required} approvers`} of ${pool} other than you must approve it:`;
  page.offer(indent + who, `proposals approve ${id}`);
  // Whoever may reject it is an approver, and may be the only one.
  if (allowed.includes('reject') && !allowed.includes('approve'))
    page.offer(
      `${indent}If you are the only one, an owner can let you:`,
      `pool update ${pool} --self-approval`,
    );
}
