// Holds a memory's citations against the history of the code.
import type { Stale } from '@lorepool/contract';
import type { Row } from '@lorepool/store';
import type { Citations, CitedName } from './citations';

/** The versions of one file or symbol, oldest first. */
export interface History {
  repo: string;
  path: string;
  /** Empty for the file itself. */
  symbol: string;
  versions: Pick<Row<'codeVersion'>, 'hash' | 'since' | 'seenAt'>[];
}

export function changesSince(written: Date, { paths, names }: Citations, histories: History[]): Stale[] {
  const [files, symbols] = [histories.filter((one) => !one.symbol), histories.filter((one) => one.symbol)];
  const meant = (candidates: History[]): History | undefined => onlyOneAt(written, candidates);

  const citedFiles = paths.flatMap((path) => {
    const exact = files.filter((file) => file.path === path);
    return meant(exact.length > 0 ? exact : files.filter((file) => file.path.endsWith(`/${path}`))) ?? [];
  });
  const citedSymbols = names.flatMap((cited) => {
    const candidates = bearersOf(cited, symbols);
    const within = candidates.filter((symbol) => citedFiles.some((file) => isSameFile(file, symbol)));
    return meant(within.length > 0 || cited.isPlain ? within : candidates) ?? [];
  });
  // Whoever names a function and its file speaks of the function.
  const wholeFiles = citedFiles.filter((file) => !citedSymbols.some((symbol) => isSameFile(file, symbol)));

  return [...new Set([...citedSymbols, ...wholeFiles])].flatMap((history): Stale[] => {
    const { repo, path, symbol } = history;
    const [then, last] = [hashAt(written, history), history.versions.at(-1)];
    const isTiedToFile = citedFiles.some((file) => isSameFile(file, history));
    const moved = symbols.filter(
      (other) => other.repo === repo && other.symbol === symbol && !isTiedToFile && hashNow(other) !== null,
    );
    const current = last?.hash ? [last.hash] : moved.map(hashNow);
    if (last === undefined || current.includes(then)) return [];
    const change = current.length > 0 ? 'changed' : 'gone';
    return [{ repo, path, symbol: symbol || null, change, at: last.seenAt.toISOString() }];
  });
}

/** `a.b` is the method `b` of the class `A`, or the function `b` of the module `a`. */
function bearersOf({ name }: CitedName, symbols: History[]): History[] {
  const exact = symbols.filter(({ symbol }) => symbol === name);
  if (exact.length > 0) return exact;
  const [own = '', qualifier] = name.split('.').reverse();
  return symbols.filter(({ path, symbol }) => {
    const [last, owner] = symbol.split('.').reverse();
    const owners = owner === undefined ? path.split(/[/.]/).slice(-3, -1) : [owner];
    const isOwned =
      qualifier === undefined || owners.some((one) => one.toLowerCase() === qualifier.toLowerCase());
    return last === own && isOwned;
  });
}

/** Of several, the one that was there at the time. None if that is ambiguous. */
function onlyOneAt(time: Date, candidates: History[]): History | undefined {
  const present = candidates.filter((history) => hashAt(time, history) !== null);
  const seen = present.filter(({ versions }) => versions.some(({ since }) => since <= time));
  const [only, other] = seen.length > 0 ? seen : present;
  return other ? undefined : only;
}

/** Before it was first indexed, it is taken to have been as it was then. */
function hashAt(time: Date, { versions }: History): string | null {
  return (versions.findLast(({ since }) => since <= time) ?? versions[0])?.hash ?? null;
}

function hashNow({ versions }: History): string | null {
  return versions.at(-1)?.hash ?? null;
}

function isSameFile(one: History, other: History): boolean {
  return one.repo === other.repo && one.path === other.path;
}
