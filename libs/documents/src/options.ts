// The options that a document weighed, and which of them lost.
import type { Block } from './blocks';
import * as labels from './labels';
import { firstLine } from './passage';
import { piecesOf, piecesUnder, type Piece } from './plain-text';
import { headingOf, type Section } from './sections';
import { labelOf } from './words';

export interface Option extends Piece {
  reasons: Piece[];
  /** It stands under a heading that says it lost. */
  isLoser: boolean;
  /** It is a paragraph on the options, and not the name of one. */
  isProse?: boolean;
}

const NUMBER = /^(?:option|alternative) #?(\d+|[a-e]|one|two|three|four)\b[\s:.,)–—-]*/i;
const MARKED_CHOSEN =
  /[([](?:chosen|selected|accepted|adopted|preferred)\b[^()[\]]{0,20}[)\]]|[:–—-] (?:chosen|selected)\W*$|^(?:chosen|selected)\b|✅/iu;
/** What follows these names the losers. */
const AGAINST =
  /\b(?:because|since|rather than|instead of|in place of|over|not|but|unlike|from|replac\w+)\b|[.;] /i;
/** A decision up to its reasons, which may not begin inside a quoted name. */
const OPENING = /^(?:"[^"]*"|[^"])*?(?=,? (?:because|since)\b|(?<=\S{3}[.;]) |"[^"]*$|$)/;
const MOST_OPTIONS = 100;

export function isAboutOptions(title: string): boolean {
  return labels.isOverLosers(title) || labels.isOverOptions(title) || isOneOption(title);
}

function isOneOption(title: string): boolean {
  return labels.isNumberedOption(title) || labels.isRejectedOption(title);
}

export function optionsIn(section: Section): Option[] {
  const title = headingOf(section);
  if (isOneOption(title)) return [optionUnder(section, !labels.isNumberedOption(title))];
  const isLoser = labels.isOverLosers(title);
  const below = section.children.flatMap((child) =>
    isAboutOptions(headingOf(child)) && !isOneOption(headingOf(child))
      ? optionsIn(child)
      : optionUnder(child, isLoser),
  );
  const listed = listedOptions(section.blocks, isLoser);
  // Beside named options, a paragraph only introduces them.
  const hasNames = below.length > 0 || listed.some(({ isProse }) => !isProse);
  return [
    ...listed.map((option) => (option.isProse && hasNames ? { ...option, isLoser: false } : option)),
    ...below,
  ];
}

function optionUnder(section: Section, isLoser: boolean): Option {
  const line = section.heading ? firstLine(section.heading) : 1;
  return { text: headingOf(section), line, reasons: piecesUnder(section), isLoser };
}

export function listedOptions(blocks: Block[], isLoser: boolean): Option[] {
  const options: Option[] = [];
  let named: Option | undefined;
  for (const block of blocks) {
    const rows =
      block.type === 'list'
        ? block.items.map((item) => piecesOf(item))
        : piecesOf([block]).map((piece) => [piece]);
    const isName =
      block.type === 'paragraph' &&
      (labels.isNumberedOption(block.passage.text) ||
        (block.isBold && !labels.isNeverAsserted(block.passage.text)));
    if (named && !isName) named.reasons.push(...piecesOf([block]));
    else if (block.type === 'list' && block.items.length > 0)
      options.push(...block.items.flatMap((item) => itemOption(item, isLoser)));
    else
      for (const [piece] of rows)
        if (piece)
          options.push({ ...piece, reasons: [], isLoser, isProse: block.type === 'paragraph' && !isName });
    if (isName) named = options.at(-1);
  }
  return options;
}

/** Here a bare link is a name. */
function itemOption([first, ...rest]: Block[], isLoser: boolean): Option[] {
  if (first?.type !== 'paragraph') return [];
  const { passage } = first;
  return [
    { text: passage.text.replaceAll('\n', ' '), line: firstLine(passage), reasons: piecesOf(rest), isLoser },
  ];
}

const nameOf = ({ text }: Piece): string =>
  text.replace(NUMBER, '').split(/: | [–—-] |\. |; | \(/)[0] || text;

const wordsOf = (text: string): string[] =>
  (text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{N}+#]*/gu) ?? []).filter(
    (word) => !/^(?:the|an?|use|using)$/.test(word),
  );

function shareIn(words: string[], others: string[]): number {
  return words.filter((word) => others.includes(word)).length / (words.length || 1);
}

/** An option is often listed once, and weighed further down under the same name. */
export function merged(options: Option[]): Option[] {
  const kept: Option[] = [];
  for (const option of options) {
    const isSame = (other: Option): boolean =>
      !other.isProse && labelOf(nameOf(other)) === labelOf(nameOf(option)) && other.reasons.length === 0;
    const first = option.isProse || kept.length > MOST_OPTIONS ? undefined : kept.find(isSame);
    if (first)
      Object.assign(
        first,
        { reasons: option.reasons, isLoser: first.isLoser || option.isLoser },
        option.text.length > first.text.length && { text: option.text },
      );
    else kept.push({ ...option });
  }
  return kept;
}

/** Where it is unclear which option won, none of those that are merely "considered" is called rejected. */
export function losersAmong(options: Option[], decision: string): Set<Option> {
  const named = options.filter(({ isProse }) => !isProse);
  const chosen = new Set([...named.filter(isMarkedChosen), ...chosenBy(decision, named)]);
  return new Set(
    options.filter(
      (option) =>
        labels.saysDismissed(option.text) ||
        (!chosen.has(option) && (option.isLoser || (chosen.size > 0 && !option.isProse))),
    ),
  );
}

function isMarkedChosen({ text }: Option): boolean {
  const [opening = ''] = text.split('. ');
  return MARKED_CHOSEN.test(text) || (labels.isNumberedOption(text) && labels.saysChosen(opening));
}

function chosenBy(decision: string, options: Option[]): Option[] {
  const [opening = ''] = OPENING.exec(decision.slice(0, 1000)) ?? [];
  const quoted = [...opening.matchAll(/["“]([^"“”]+)["”]/g)].map(([, name = '']) => name);
  const names =
    /^chosen option/i.test(opening) && quoted.length === 0
      ? [opening.replace(/^chosen options?/i, '')]
      : quoted;
  const [choice = ''] = opening.split(AGAINST);

  const number = /\b(?:option|alternative) #?(\d+|[a-e]|one|two|three|four)\b/i
    .exec(choice)?.[1]
    ?.toLowerCase();
  const numbered = options.filter(
    ({ text }) => number !== undefined && NUMBER.exec(text)?.[1]?.toLowerCase() === number,
  );
  if (numbered.length > 0) return numbered;

  const closest = names.flatMap((name) => {
    const likeness = (text: string): number =>
      shareIn(wordsOf(text), wordsOf(name)) + shareIn(wordsOf(name), wordsOf(text));
    const scores = options.map((option) =>
      Math.max(likeness(nameOf(option)), likeness(option.text.slice(0, 300))),
    );
    const best = scores.reduce((most, score) => Math.max(most, score), 1.1);
    return options.filter((_, index) => scores[index] === best);
  });
  if (closest.length > 0) return closest;
  // Rivals share most of their words, so one that is listed as a loser must be named in full.
  const shares = options.map((option) => shareIn(wordsOf(nameOf(option)), wordsOf(choice)));
  const best = shares.reduce((most, share) => Math.max(most, share), 0.6);
  return options.filter(({ isLoser }, index) => shares[index] === (isLoser ? 1 : best));
}
