// Which new line is an edit of which memory that its file no longer says.
import type { Row } from '@lorepool/store';
import { groupBy, identityOf, type Known } from './shelf';

type Line = Row<'importLine'>;

/** The share of their words that two wordings of one statement have in common, at least. */
const ALIKE = 0.5;
/** How far apart two may be among a file's differences. It keeps the work linear. */
const REACH = 50;

/** A memory's line as it was, or a new line. */
interface Side<Subject> {
  subject: Subject;
  path: string;
  position: number;
  /** A key or a row's id. */
  names: string[];
  /** The lines around it. */
  slot: string | undefined;
  words: Set<string>;
}

export function findEdits(dropped: Known[], added: Line[], before: Line[], now: Line[]): Map<Line, Known> {
  const renamed = findRenames(before, now);
  const slots = new Map([...slotsOf(before), ...slotsOf(now)]);
  const formerLines = new Map(before.map((line) => [`${line.path} ${identityOf(line)}`, line]));
  const sideOf = <Subject>(
    subject: Subject,
    path: string,
    line: Line | undefined,
    text = '',
    key?: string | null,
  ): Side<Subject> => ({
    subject,
    path,
    position: line?.position ?? 0,
    names: [key && `key ${key}`, line?.rowId && `row ${path} ${line.rowId}`].flatMap((name) => name || []),
    slot: line && slots.get(line),
    words: new Set(text.toLowerCase().match(/\p{Lo}|[\p{L}\p{N}]+/gu)),
  });
  const olds = dropped.map((memory) => {
    const path = memory.imported?.path ?? '';
    const line = formerLines.get(`${path} ${identityOf(memory)}`);
    return sideOf(memory, renamed.get(path) ?? path, line, memory.text, memory.key);
  });
  const news = added.map((line) => sideOf(line, line.path, line, line.item?.text, line.item?.key));

  const edits = new Map<Line, Known>();
  const taken = new Set<Known>();
  for (const { old, next } of candidates(olds, news).sort((one, other) => other.score - one.score)) {
    if (edits.has(next) || taken.has(old)) continue;
    edits.set(next, old);
    taken.add(old);
  }
  return edits;
}

function candidates(olds: Side<Known>[], news: Side<Line>[]): { old: Known; next: Line; score: number }[] {
  const named = new Map(olds.flatMap(({ names, subject }) => names.map((name) => [name, subject] as const)));
  const oldsIn = groupBy(
    olds.toSorted((one, other) => one.position - other.position),
    ({ path }) => path,
  );
  return [...groupBy(news, ({ path }) => path)].flatMap(([path, inFile]) =>
    inFile.flatMap((side, rank) => {
      const namesake = side.names.map((name) => named.get(name)).find((memory) => memory !== undefined);
      if (namesake) return [{ old: namesake, next: side.subject, score: 3 }];
      return (oldsIn.get(path) ?? []).slice(Math.max(0, rank - REACH), rank + REACH).flatMap((old) => {
        const score = likeness(old.words, side.words) + (old.slot === side.slot ? ALIKE : 0);
        return score >= ALIKE ? { old: old.subject, next: side.subject, score } : [];
      });
    }),
  );
}

function likeness(some: Set<string>, others: Set<string>): number {
  return (2 * [...some].filter((word) => others.has(word)).length) / (some.size + others.size || 1);
}

function slotsOf(lines: Line[]): [Line, string][] {
  return [...groupBy(lines, ({ path }) => path).values()].flatMap((inFile) =>
    inFile.map((line, index): [Line, string] => [
      line,
      `${inFile[index - 1]?.textHash} ${inFile[index + 1]?.textHash}`,
    ]),
  );
}

/** From a file that says nothing any more to the one that took over the most of its lines. */
function findRenames(before: Line[], now: Line[]): Map<string, string> {
  const pathNow = new Map(now.map((line) => [identityOf(line), line.path]));
  const present = new Set(now.map(({ path }) => path));
  const renamed = new Map<string, string>();
  for (const [path, lines] of groupBy(before, (line) => line.path)) {
    const heirs = groupBy(
      lines.flatMap((line) => pathNow.get(identityOf(line)) ?? []),
      String,
    );
    const [heir] = [...heirs].sort(([, some], [, others]) => others.length - some.length)[0] ?? [];
    if (heir !== undefined && !present.has(path)) renamed.set(path, heir);
  }
  return renamed;
}
