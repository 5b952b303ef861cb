// How the parts of a file travel: as one string, since the daemon searches each string of a request for secrets.

/** Lines count from 1, and `last` is included. */
export interface Stretch {
  first: number;
  last: number;
  symbol?: string;
}

export const SYMBOL = /^[\p{L}\p{N}\p{M}_$#.]{1,200}$/u;

export function formatOutline(stretches: Stretch[]): string {
  return stretches.map(({ first, last, symbol = '' }) => `${first} ${last} ${symbol}`.trimEnd()).join('\n');
}

/** Undefined unless every line is a stretch. */
export function parseOutline(outline: string): Stretch[] | undefined {
  const stretches: Stretch[] = [];
  for (const row of outline.split('\n').filter(Boolean)) {
    const [, first, last, symbol] = /^([1-9]\d{0,6}) (\d{1,7})(?: (.+))?$/.exec(row) ?? [];
    if (first === undefined || Number(last) < Number(first)) return undefined;
    stretches.push({ first: Number(first), last: Number(last), symbol });
  }
  return stretches;
}

export function linesOf(lines: string[], { first, last }: Stretch): string[] {
  return lines.slice(first - 1, last);
}
