import type { Memory, Proposal } from '@lorepool/contract/light';
import { wordDiff, type DiffPart } from '@lorepool/report/browser';
import { byline, writeDate, writeDetails, type Content } from './details';
import { excerpt, markSpans, sideOfDiff, unmarked } from './marked-text';
import type { Page } from './page';

type ProposedChange = Proposal['changes'][number];

const ON_TARGETS = {
  invalidate: ['Retires', '-'],
  reactivate: ['Brings back', '+'],
  move: ['Moves', undefined],
} as const;

/** A proposal, with the memories that it would change as they are now. */
export interface Dossier {
  proposal: Proposal;
  targets: Map<string, Memory>;
}

/** `clashing` are spans to mark in a text that replaces nothing. */
export function writeChange(
  page: Page,
  dossier: Dossier,
  change: ProposedChange,
  clashing: number[][],
): void {
  const { action, memory, targets, reason, id } = change;
  if (action !== 'add' && action !== 'supersede') {
    for (const target of targets) {
      const [verb, sign] = ON_TARGETS[action];
      page.cite(`${verb} ${target.id} by ${byline(target.author)}:`, page.colours.bold);
      page.quote(unmarked(target.text), sign);
      const details = dossier.targets.get(target.id) ?? memory;
      if (details) writeDetails(page.say(`  kind: ${details.kind}`), details);
    }
  } else if (memory && targets.length > 0) {
    writeReplacement(page, dossier, memory, targets);
  } else if (memory) {
    page.say(`Adds this ${memory.kind}:`, page.colours.bold).quote(markSpans(memory.text, clashing));
    writeDetails(page, memory);
  }
  if (memory && action !== 'reactivate') writeDate(page, memory, dossier.proposal.created_at);
  if (reason !== null) page.cite(`  reason: ${reason}`);
  if (id !== null && memory) page.say(`  stored as: ${id}`);
}

function writeReplacement(
  page: Page,
  dossier: Dossier,
  memory: Content,
  targets: ProposedChange['targets'],
): void {
  const compared = targets.map((target) => ({ ...target, diff: wordDiff(target.text, memory.text) }));
  for (const { id, author, diff } of compared) {
    page.cite(`Replaces ${id} by ${byline(author)}:`, page.colours.bold);
    page.quote(excerpt(sideOfDiff(diff, 'removed')), '-');
  }
  const closest = compared.reduce((best, next) => (keptOf(next.diff) > keptOf(best.diff) ? next : best));
  const unchanged = closest.text === memory.text ? ', in the same words' : '';
  page.say(`with this ${memory.kind}${unchanged}:`, page.colours.bold);
  page.quote(sideOfDiff(closest.diff, 'added'), '+');
  writeDetails(page, memory, dossier.targets.get(closest.id));
}

function keptOf(diff: DiffPart[]): number {
  return diff.reduce((sum, { text, change }) => sum + (change === 'same' ? text.length : 0), 0);
}
