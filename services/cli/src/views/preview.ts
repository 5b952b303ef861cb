import type { Proposal } from '@lorepool/contract/light';
import { isBulk, summaryOf } from '@lorepool/report/browser';

const PREVIEW_CHARACTERS = 60;

export function shortened(text: string, length = PREVIEW_CHARACTERS): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** Enough to know a proposal by. It is users' text, and not yet inert. */
export function previewOf(proposal: Proposal, length?: number): string {
  if (isBulk(proposal)) return shortened(summaryOf(proposal), length);
  const texts = proposal.changes.map(
    ({ action, memory, targets }) => `${action}: ${(memory ?? targets[0])?.text ?? ''}`,
  );
  return shortened(texts.join('; '), length);
}
