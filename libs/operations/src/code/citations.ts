// The files and symbols that a text cites. A false mark costs trust, so what could be an ordinary word is none.
import { RECORD_KINDS, type Memory } from '@lorepool/contract';
import { isDocument } from '@lorepool/documents';
import { normalPath, pathsIn } from '@lorepool/search';

const MOST = 50;
/** Neither in a path or an address, nor part of a hyphenated word. */
const NAME =
  /(?<![\w$/\\.@-])[A-Za-z_$][\w$]{0,99}(?:(?:\.#?|::|#)[A-Za-z_$][\w$]{0,99}){0,4}(?![\w$/\\@]|[-.]\w)/g;
const COMPOUND = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|[A-Za-z\d]_[A-Za-z\d]|\./;
const CONSTRUCT = '(?:function|func|method|class|struct|interface|trait|enum|constant)';
const [CONSTRUCT_BEFORE, CONSTRUCT_AFTER] = [
  new RegExp(`\\b${CONSTRUCT} \`?$`, 'i'),
  new RegExp(`^\`? ${CONSTRUCT}\\b`),
];
/** Dockerfile, Makefile and their like have no extension to be known by. */
const BUILD_FILE = /(?<![\w.-])(?:[\w.-]{1,50}\/){0,10}[A-Z][a-z]{1,20}file(?![\w/-]|\.\w)/g;

export interface CitedName {
  /** With a dot after each qualifier. */
  name: string;
  /** Such as `run`: it is taken for a symbol only in a file that is cited too. */
  isPlain: boolean;
}

export interface Citations {
  paths: string[];
  names: CitedName[];
}

export function citationsOf({ kind, title, text, source, paths }: Memory): Citations {
  if (RECORD_KINDS.some((record) => record === kind)) return { paths: [], names: [] };
  const said = `${title ?? ''}\n${text}`;
  const origin = normalPath(source?.path ?? '');
  // What was imported from a document follows it when it is imported again.
  const isCited = (path: string): boolean =>
    path !== '' &&
    !path.includes('*') &&
    !((isDocument(path) || path.endsWith('.md')) && `/${origin}`.endsWith(`/${path}`));
  const cited = new Set(
    [
      ...pathsIn(said),
      ...(said.match(BUILD_FILE) ?? []).map(normalPath),
      origin,
      ...paths.map(normalPath),
    ].filter(isCited),
  );
  return { paths: [...cited].slice(0, MOST), names: namesIn(said) };
}

export function namesIn(text: string): CitedName[] {
  const files = new Set(pathsIn(text));
  const names = new Map<string, CitedName>();
  for (const { 0: spelled, index } of text.matchAll(NAME)) {
    const end = index + spelled.length;
    const [before, after] = [text.slice(Math.max(0, index - 12), index), text.slice(end, end + 12)];
    const name = spelled.replace(/::|(?<!\.)#/g, '.');
    const isConstruct = CONSTRUCT_BEFORE.test(before) || CONSTRUCT_AFTER.test(after);
    // One sign may be chance, as in the branch `main` or a hash function.
    const signs = [before.endsWith('`'), isConstruct].filter(Boolean).length;
    const isCode =
      COMPOUND.test(name) ||
      after.startsWith('()') ||
      signs > 1 ||
      (signs > 0 && (/^[A-Z][a-z]/.test(name) || after.startsWith('(')));
    if ((isCode || signs > 0) && !files.has(spelled) && names.get(name)?.isPlain !== false)
      names.set(name, { name, isPlain: !isCode });
    if (names.size === MOST) break;
  }
  return [...names.values()];
}
