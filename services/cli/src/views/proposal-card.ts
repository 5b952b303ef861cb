// All that an approver needs to decide on one proposal.
import type { Conflict, ConflictSide, Proposal } from '@lorepool/contract/light';
import { counted, formatComparison, HIDDEN } from '@lorepool/report';
import { formatAge, isBulk, summaryOf } from '@lorepool/report/browser';
import { byline } from './details';
import { severityPaint } from './layout';
import { excerpt, markSpans } from './marked-text';
import type { Page } from './page';
import { writeChange, type Dossier } from './proposed-change';

/** In a longer text the marks would be too far from the clashes that they belong to. */
const MARKED_IN_PLACE_CHARACTERS = 300;

export interface Clash {
  conflict: Conflict;
  own: ConflictSide;
  other: ConflictSide;
}

export function clashesOf({ id, conflicts }: Proposal): Clash[] {
  return conflicts.map((conflict) => {
    const { a, b } = conflict;
    return a.id === id ? { conflict, own: a, other: b } : { conflict, own: b, other: a };
  });
}

/** Where it stands, in one line. One that is not checked yet never looks clean. */
export function writeVerdict(page: Page, proposal: Proposal): void {
  const { bold, green, magenta } = page.colours;
  const { status, checked, conflicts, change_summary: actions } = proposal;
  const [worst] = conflicts;
  if (status !== 'pending') page.say(`This proposal is ${status}.`, bold);
  else if (!checked) {
    const found = worst ? `${counted(conflicts.length, 'conflict')} so far` : 'it may have conflicts';
    page.say(`NOT CHECKED YET: ${found}.`, (text) => bold(magenta(text)));
  } else if (worst) {
    page.say(`Checked: ${formatComparison(proposal)}.`, severityPaint(page.colours, worst.severity));
  } else if (!(actions.add ?? actions.supersede ?? actions.reactivate)) page.say('It adds no text to check.');
  else page.say('Checked: no conflicts.', green);
}

export function writeCard(page: Page, dossier: Dossier): void {
  const { proposal } = dossier;
  const { author, changes, change_count: count, expires_at: expiresAt } = proposal;
  const expiry = expiresAt === null ? '' : `; it expires ${formatAge(expiresAt)}`;
  page.cite(`Proposed by ${byline(author)}, ${formatAge(proposal.created_at)}${expiry}`);
  if (isBulk(proposal)) page.cite(summaryOf(proposal), page.colours.bold);
  writeWarnings(page, dossier);

  const clashes = clashesOf(proposal);
  const inPlace =
    count === 1 &&
    changes[0]?.action === 'add' &&
    clashes.every(({ own }) => own.text.length <= MARKED_IN_PLACE_CHARACTERS);
  for (const [index, change] of changes.entries()) {
    page.gap();
    if (count > 1) page.say(`Change ${index + 1} of ${count}, which commit together`);
    writeChange(page, dossier, change, inPlace ? clashes.map(({ own }) => own.span) : []);
  }
  if (changes.length < count)
    page
      .gap()
      .offer(
        `${count - changes.length} more commit with these. To read them all:`,
        `proposals show ${proposal.id} --all`,
      );
  writeVotes(page.gap(), proposal);
  for (const [index, clash] of clashes.entries()) writeClash(page.gap(), clash, index + 1, !inPlace);
}

function writeWarnings(page: Page, { proposal, targets }: Dossier): void {
  const { bold, magenta } = page.colours;
  const warn = (text: string): Page => page.say(text, (row) => bold(magenta(row)));
  const hidden = countHidden(proposal.changes.map(({ memory }) => memory));
  if (hidden > 0) warn(`It holds ${counted(hidden, 'hidden character')}, spelled out below as \\u{…}.`);
  if (proposal.status !== 'pending') return;
  for (const change of proposal.changes.filter(({ action }) => action !== 'move')) {
    for (const { id } of change.targets) {
      const status = targets.get(id)?.status;
      if (status !== undefined && (status === 'active') === (change.action === 'reactivate'))
        warn(`STALE: ${id} is ${status} by now, so a vote would commit nothing.`);
    }
  }
}

function countHidden(value: unknown): number {
  if (typeof value === 'string') return value.replace(/\r?\n|\t/g, ' ').match(HIDDEN)?.length ?? 0;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce((sum: number, part) => sum + countHidden(part), 0);
}

function writeVotes(page: Page, { votes, status, required_approvals: required }: Proposal): void {
  if (status === 'pending' && required > 1) {
    const approvals = votes.filter(({ approve }) => approve).length;
    page.say(`It has ${approvals} of the ${required} approvals that it needs.`);
  }
  for (const { user, approve, reason, supersede } of votes) {
    const successor = supersede.length > 0 ? ` as the successor of ${supersede.join(', ')}` : '';
    page.cite(
      `${user} voted ${approve ? 'for' : 'against'} it${successor}${reason === null ? '.' : `: ${reason}`}`,
    );
  }
}

function writeClash(page: Page, { conflict, own, other }: Clash, number: number, withOwn: boolean): void {
  const { severity, explanation } = conflict;
  page.say(
    `Clash ${number}, ${severity.toUpperCase()}, with ${other.type} ${other.id}:`,
    severityPaint(page.colours, severity),
  );
  page.quote(excerpt(markSpans(other.text, [other.span])));
  page.cite(`  by ${byline(other.author)}, ${formatAge(other.as_of)}`);
  if (withOwn) page.say('  where this proposal says:').quote(excerpt(markSpans(own.text, [own.span])));
  page.cite(`  ${explanation}`);
}
