import { posix } from 'node:path';
import type { Entry, Notice } from './entry';
import type { Field } from './front-matter';
import type { DecisionRecord } from './records';
import type { Section } from './sections';
import { isInForce } from './status';

/** A document before other documents have had their say about it. */
export interface Document {
  entries: Entry[];
  notices: Notice[];
  /** `stated` gives what a record says, whatever its status. */
  records: { record: DecisionRecord; entries: Entry[]; section: Section; stated: () => Entry[] }[];
  prose?: { root: Section; fields: Field[]; isTemplate: boolean };
}

/** A record that was read, or the path of a file that was not. */
export type Successor = DecisionRecord | string | undefined;

/** Drops the records that another one supersedes, even if nobody went back to mark them. */
export function entriesInForce(documents: Document[]): Entry[] {
  const retired = retiredRecords(documents);
  const all = documents.flatMap(({ records }) => records);
  const dropped = new Set(all.filter(({ record }) => retired.has(record)).flatMap(({ entries }) => entries));
  return documents.flatMap(({ entries }) => entries.filter((entry) => !dropped.has(entry)));
}

/** The records that are retired, by their own word or another's, each with its successor if that is known. */
export function retiredRecords(documents: Document[]): Map<DecisionRecord, Successor> {
  const all = documents.flatMap(({ records }) => records);
  const byName = new Map<string, DecisionRecord[]>();
  for (const { record } of all) {
    const names = [record.isWholeFile ? record.path : undefined, record.number];
    for (const name of names.flatMap((name) => (name === undefined ? [] : nameFrom(record, name)))) {
      if (!byName.get(name)?.push(record)) byName.set(name, [record]);
    }
  }
  const targetsOf = (record: DecisionRecord, names = record.supersedes): DecisionRecord[] =>
    names.flatMap((name) => {
      const matches = byName.get(nameFrom(record, name)) ?? [];
      return matches.length === 1 ? matches : [];
    });

  const retired = new Map<DecisionRecord, Successor>();
  for (const { record } of all.filter(({ record }) => record.status === 'retired')) {
    const [read] = targetsOf(record, record.supersededBy);
    retired.set(record, read ?? record.supersededBy.find((name) => typeof name === 'string'));
  }
  // A proposal has replaced nothing yet, but what a retired record replaced stays replaced.
  for (const { record } of all.filter(
    ({ record }) => isInForce(record.status) || record.status === 'retired',
  ))
    for (const old of targetsOf(record))
      if (old.status !== 'amended' && !targetsOf(old).includes(record)) retired.set(old, record);
  return retired;
}

/** Numbers count within one folder, or within one decision log. */
function nameFrom({ path, isWholeFile }: DecisionRecord, name: string | number): string {
  return typeof name === 'string' ? name : `${isWholeFile ? posix.dirname(path) : path}#${name}`;
}
