// What surrounds a decision: its context, and the options that were weighed.
import * as labels from './labels';
import type { Lore } from './lore';
import { isAboutOptions, listedOptions, losersAmong, merged, optionsIn, type Option } from './options';
import { gathered, piecesOf, piecesUnder, type Piece } from './plain-text';
import type { DecisionRecord } from './records';
import { headingOf, type Section } from './sections';
import { labelIn } from './words';

export const titled = (...parts: (string | undefined)[]): string | undefined =>
  [...new Set(parts.flatMap((part) => part?.split(' > ') ?? []).filter(Boolean))].join(' > ') || undefined;

function aside({ text, line }: Piece, title: string | undefined, asOf: Date | undefined): Lore {
  return { id: undefined, text, line, title, asOf, kind: 'background', scope: null, appliesTo: [] };
}

/** The decision's first words as they are written, with the number of the option if they give one. */
export function choiceIn({ children }: Section): string | undefined {
  const decision = children.find((child) => labels.isDecision(headingOf(child)));
  const pieces = decision ? piecesOf(decision.blocks) : [];
  return (pieces.find(({ text }) => labels.saysChosen(text)) ?? pieces[0])?.text;
}

export function asidesIn(
  section: Section,
  { title, date }: DecisionRecord,
): { options: Option[]; background: Lore[] } {
  const options: Option[] = [];
  const background: Lore[] = [];
  const keep = (pieces: Piece[], heading: string): void =>
    void background.push(
      ...gathered(pieces).map((piece) => aside(piece, titled(title, heading.replace(/:$/, '')), date)),
    );

  function visit({ blocks, children }: Section, isBackground: boolean): void {
    for (const [index, block] of isBackground ? [] : blocks.entries()) {
      const text = block.type === 'paragraph' ? block.passage.text : '';
      const label = labelIn(text) ?? '';
      const list = text.endsWith(':') ? blocks.slice(index + 1, index + 2) : [];
      const own = piecesOf([block]).map((piece) => ({
        ...piece,
        text: piece.text.slice(label.length + 1).trim(),
      }));
      if (labels.isOverLosers(label) || labels.isOverOptions(label)) {
        const isLoser = labels.isOverLosers(label);
        options.push(
          ...(list.length > 0
            ? listedOptions(list, isLoser)
            : own.map((piece) => ({ ...piece, reasons: [], isLoser, isProse: true }))),
        );
      } else if (labels.isNumberedOption(text)) options.push(...listedOptions([block], false));
      else if (labels.isBackground(label) && !labels.isPointer(label) && !labels.isAlsoSubject(label))
        keep(list.length > 0 ? piecesOf(list) : own, label);
    }
    for (const child of children) {
      const heading = headingOf(child);
      if (isAboutOptions(heading)) options.push(...optionsIn(child));
      else if (labels.isPointer(heading) || labels.isStatus(heading) || labels.isAlsoSubject(heading))
        continue;
      else if (
        labels.isDecision(heading) ||
        !(isBackground || labels.isBackground(heading) || labels.isWeighing(heading))
      )
        visit(child, false);
      else {
        const apart = child.children.filter(
          (each) => isAboutOptions(headingOf(each)) || labels.isDecision(headingOf(each)),
        );
        keep(
          piecesUnder({ ...child, children: child.children.filter((each) => !apart.includes(each)) }),
          heading,
        );
        visit({ ...child, children: apart }, true);
      }
    }
  }
  visit(section, false);
  return { options, background };
}

export function weighed(
  listed: Option[],
  decision: string,
  title: string | undefined,
  date: Date | undefined,
): Lore[] {
  const options = merged(listed);
  const losers = losersAmong(options, decision);
  const rest = options.filter((option) => !losers.has(option));
  const isBareChoice = ({ reasons, isProse, text }: Option): boolean =>
    losers.size > 0 && reasons.length === 0 && (!isProse || text.endsWith(':'));
  return [
    ...[...losers].flatMap((option) =>
      gathered([option, ...option.reasons]).map((part, index) => {
        const name = index === 0 ? '' : `${option.text.slice(0, 100)}\n`;
        const subject = title === undefined ? '' : ` for "${title}"`;
        return turnedDown({ ...part, text: `Rejected option${subject}: ${name}${part.text}` }, title, date);
      }),
    ),
    ...gathered(
      rest
        .filter((option) => !isBareChoice(option))
        .flatMap((option) => [
          {
            ...option,
            text: option.isProse
              ? option.text
              : `Option: ${option.text}`.replace(/^Option: (?=option\b)/i, ''),
          },
          ...option.reasons,
        ]),
    ).map((piece) => aside(piece, titled(title, 'Options'), date)),
  ];
}

/** Its text says so too, for wherever it is shown without its flag. */
export function turnedDown(piece: Piece, title: string | undefined, date: Date | undefined): Lore {
  return { ...aside(piece, titled(title, 'Rejected'), date), kind: 'decision', rejected: true };
}
