/** Whether no file could match both lists, as far as their fixed beginnings and endings show. */
export function globsAreApart(some: string[], others: string[]): boolean {
  if (some.length === 0 || others.length === 0) return false;
  return some.every((one) => others.every((other) => areApart(fixedEnds(one), fixedEnds(other))));
}

type Ends = [start: string, end: string];

function fixedEnds(glob: string): Ends {
  const parts = glob.replace(/^\.?\//, '').split(/[*?[\]{}()!]/);
  const [start = '', end = ''] = [parts[0], parts.at(-1)];
  // A bare name may stand for a folder, or for a file at any depth.
  return [start.includes('/') ? start : '', parts.length > 1 && /\.\w+$/.test(end) ? end : ''];
}

function areApart([startA, endA]: Ends, [startB, endB]: Ends): boolean {
  return (
    !(startA.startsWith(startB) || startB.startsWith(startA)) || !(endA.endsWith(endB) || endB.endsWith(endA))
  );
}
