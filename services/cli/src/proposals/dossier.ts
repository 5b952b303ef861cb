import type { Client } from '@lorepool/client';
import { LIMITS, type Proposal } from '@lorepool/contract/light';
import { clashesOf } from '../views/proposal-card';
import type { Dossier } from '../views/proposed-change';

export async function fetchDossier(call: Client, id: string): Promise<Dossier> {
  return dossierOf(call, (await call('proposal_get', { id })).proposal);
}

export async function dossierOf(call: Client, proposal: Proposal): Promise<Dossier> {
  // An import may have thousands, and its changes hold their texts.
  const ids = targetIdsOf(proposal).slice(0, proposal.batch ? LIMITS.pageSize : undefined);
  const replies = await Promise.all(ids.map((id) => call('memory_get', { id })));
  return { proposal, targets: new Map(replies.map(({ memory }) => [memory.id, memory])) };
}

/** The memories that it clashes with, and so may be approved as the successor of. */
export function replaceableBy(proposal: Proposal): string[] {
  if (proposal.change_count > 1 || proposal.batch) return [];
  const memories = clashesOf(proposal).filter(({ other }) => other.type === 'memory');
  return [...new Set(memories.map(({ other }) => other.id))];
}

function targetIdsOf({ changes }: Proposal): string[] {
  return changes.flatMap(({ targets }) => targets.map(({ id }) => id));
}
