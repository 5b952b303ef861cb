import { isFields, mapFields, type Fields } from '../types';
import { withNotice } from './size';

const IDS_NAMED = 20;
const KEPT_WHOLE = ['notices', 'masked', 'span'];

/** The list that makes up most of a result, such as recall's `results`. */
export function mainList(output: Fields): { key: string; entries: Fields[] } | undefined {
  const key = Object.keys(output).find((name) => Array.isArray(output[name]) && isFields(output[name][0]));
  return key === undefined ? undefined : { key, entries: output[key] as Fields[] };
}

/** Keeps the first entries of the main list, or the last of a history, which ends with what holds now. */
export function keepEntries(output: Fields, count: number): Fields {
  const list = mainList(output);
  if (list === undefined || list.entries.length <= count) return output;
  const { key, entries } = list;
  const isHistory = key === 'chain';
  const kept = isHistory ? entries.slice(-count) : entries.slice(0, count);
  const dropped = isHistory ? entries.slice(0, -count).reverse() : entries.slice(count);
  const ids = dropped
    .slice(0, IDS_NAMED)
    .map((entry) => entry.id ?? entry.proposal_id ?? entry.command_id ?? entry.name ?? entry.path);
  return withNotice(
    { ...output, [key]: kept },
    `[truncated: the ${isHistory ? 'first' : 'last'} ${dropped.length} of ${entries.length} entries of ${key} are left out` +
      `${tally(dropped)}, starting with ${ids.join(', ')}]`,
  );
}

/** A refusal among the changes that are left out must not pass unseen. */
function tally(entries: Fields[]): string {
  if (entries[0]?.status === undefined) return '';
  const counts = new Map<unknown, number>();
  for (const { status } of entries) counts.set(status, (counts.get(status) ?? 0) + 1);
  return ` (${[...counts].map(([status, count]) => `${count} ${String(status)}`).join(', ')})`;
}

/** The last resort, for one record that is too large by itself: every list, at any depth. */
export function cutLists(output: Fields, most: number): Fields {
  const shortened = new Set<string>();
  const cut = (value: unknown, key: string): unknown => {
    if (isFields(value)) return mapFields(value, cut);
    if (!Array.isArray(value) || KEPT_WHOLE.includes(key)) return value;
    if (value.length > most) shortened.add(key);
    return value.slice(0, most).map((item) => cut(item, key));
  };
  const fields = mapFields(output, cut);
  if (shortened.size === 0) return output;
  return withNotice(fields, `[truncated: ${[...shortened].join(', ')} show only their first ${most}]`);
}
