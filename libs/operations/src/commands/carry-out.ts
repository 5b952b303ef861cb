// What the commands that change memories have in common.
import { LoreError, MEMORY_KINDS, type MemoryDetails } from '@lorepool/contract';
import {
  commitChange,
  findKeyHolder,
  findRetiredTwin,
  proposeChanges,
  type Content,
  type MemoryChange,
  type MemoryRow,
} from '@lorepool/memories';
import { routeOfChange, strictest } from '@lorepool/policy';
import { pathsOfAgentFile } from '@lorepool/search';
import { textHashOf, type Outcome, type Route } from '@lorepool/store';
import type { Work } from '../pipeline/command';

export type RoutedChange = MemoryChange & { route: Route };
type Intent = Pick<MemoryChange, 'action' | 'targets' | 'premises' | 'addition' | 'originalId' | 'reason'>;

/** If the mode has changed since the command was accepted, the stricter outcome wins. */
export function routed({ access, command }: Work, routeNow: Route, intent: Intent): RoutedChange {
  const route = strictest(command.route, routeNow);
  const { poolId, acceptOrder, awaited } = command;
  const visibility = route === 'private' ? 'private' : 'shared';
  return { ...intent, route, visibility, poolId, acceptOrder, awaited, by: access.signature };
}

/** Taking a key that is in use supersedes its holder, unless that says the same already. */
export async function withKeyHolder({ db }: Work, change: RoutedChange): Promise<RoutedChange> {
  const content = change.addition?.content;
  const holder = content && (await findKeyHolder(db, change, content.key));
  if (holder === undefined || change.targets.some(({ id }) => id === holder.id)) return change;
  if (change.action === 'add' && holder.textHash === textHashOf(content?.text ?? '')) return change;
  return { ...change, action: 'supersede', targets: [...change.targets, holder] };
}

export async function carryOut({ db, access }: Work, change: RoutedChange): Promise<Outcome> {
  for (const target of change.targets) {
    routeOfChange(access, target);
    if (change.action === 'supersede' && target.affirmedOrder > change.acceptOrder) {
      throw notCurrent(`${target.id} was written after this change was accepted.`);
    }
  }
  const text = change.action === 'reactivate' ? undefined : change.addition?.content.text;
  const retiredTwin = text === undefined ? undefined : await findRetiredTwin(db, change, text);
  const outcome = await (change.route === 'proposed'
    ? proposeChanges(db, [change])
    : commitChange(db, change));
  return outcome.status === 'duplicate' ? outcome : { ...outcome, retiredTwinId: retiredTwin?.id };
}

/** Several changes with one route, which commit or are proposed as one. The outcome is the last one's. */
export async function carryOutTogether(work: Work, [first, ...rest]: RoutedChange[]): Promise<Outcome> {
  if (first === undefined) throw notCurrent('It is as you ask already.');
  if (first.route === 'proposed') return proposeChanges(work.db, [first, ...rest]);
  let outcome = await carryOut(work, first);
  for (const change of rest) outcome = await carryOut(work, change);
  return outcome;
}

/** A successor keeps what names and files its predecessor, but not its source or date. */
export function contentFrom(
  { command }: Work,
  input: MemoryDetails & { text: string },
  predecessor?: Content,
): Content {
  const scope = input.scope ?? predecessor?.scope ?? {};
  return {
    text: input.text,
    // What someone writes over a record or a rejected option is a claim, and is judged as one.
    kind: input.kind ?? MEMORY_KINDS.find((kind) => kind === predecessor?.kind) ?? 'note',
    title: input.title ?? predecessor?.title ?? null,
    tags: [...new Set(input.tags ?? predecessor?.tags)],
    key: input.key ?? predecessor?.key ?? null,
    // An empty scope lifts the predecessor's.
    scope: Object.keys(scope).length === 0 ? null : scope,
    source: input.source ?? null,
    asOf: input.as_of === undefined ? command.acceptedAt : new Date(input.as_of),
    paths: [...new Set(input.paths ?? inheritedPaths(predecessor))],
    rejected: false,
    frontMatter: predecessor?.frontMatter ?? null,
  };
}

function inheritedPaths(predecessor: Content | undefined): string[] {
  return predecessor?.paths.length ? predecessor.paths : pathsOfAgentFile(predecessor?.source ?? null);
}

/** A memory's key must be free before it comes back, unless its holder says the same or is about to go. */
export async function requireKeyIsFree(
  { db }: Work,
  change: RoutedChange,
  target: MemoryRow,
  leaving: MemoryRow[] = [],
): Promise<void> {
  const holder = await findKeyHolder(db, change, target.key);
  if (!holder || holder.textHash === target.textHash || leaving.some(({ id }) => id === holder.id)) return;
  throw new LoreError('key_in_use', `${holder.id} now has the key of ${target.id}.`, {
    hint: `Invalidate ${holder.id} first, or supersede it with the old text.`,
  });
}

export function requireActive({ id, status }: MemoryRow): void {
  if (status !== 'active') throw notCurrent(`${id} is ${status}, and no longer active.`);
}

export function notCurrent(message: string): LoreError {
  return new LoreError('not_current', message, {
    hint: 'Nothing was changed. Read the current memory (fact_history leads to it), then decide again.',
  });
}
