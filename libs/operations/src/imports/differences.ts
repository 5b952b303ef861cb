// What must change so that the pool says what the files say. It does no I/O.
import { isDeepStrictEqual } from 'node:util';
import type { Home, Row } from '@lorepool/store';
import { findEdits } from './edits';
import { groupBy, homeOf, identityOf, isFollowed, isRetiredByPerson, type Known } from './shelf';
import type { Step } from './steps';

type Line = Row<'importLine'>;

export interface Situation {
  sourceId: string;
  /** What the changed files say now, and said before. */
  now: Line[];
  before: Line[];
  /** Those of them that could not be read in full. */
  partial: Set<string>;
  /** The memories that an import made from them. */
  homed: Known[];
  /** The same wordings in other files, of any source. */
  elsewhere: (Line & { sourceId: string })[];
  twins: Map<string, Known>;
  /** For a private batch: the shared memories with the text of an exported note. */
  sharedTwins: Map<string, Known>;
}

export interface Differences {
  steps: Step[];
  keptRetired: number;
  /** Exported notes of what the pool has. They must not keep a memory alive that its own file has dropped. */
  echoes: Line[];
}

export function differencesIn(given: Situation): Differences {
  const echoes = echoesIn(given);
  const situation = { ...given, now: given.now.filter((line) => !echoes.has(line)) };
  const said = groupBy(situation.now, identityOf);
  const { steps, dropped } = followHomed(situation, said);
  const followed = new Set(situation.homed.filter(isFollowed).map(identityOf));
  const homedIds = new Set(situation.homed.map(({ id }) => id));
  const added: Line[] = [];
  let keptRetired = 0;

  for (const [identity, lines] of said) {
    const line = lines.find(({ history }) => history === null) ?? lines[0];
    if (line === undefined || followed.has(identity)) continue;
    const twin = situation.twins.get(identity);
    if (twin === undefined) {
      if (line.history === null) added.push(line);
      else steps.push({ ...adding(situation, line), status: line.history });
    } else if (line.history !== null) {
      if (homedIds.has(twin.id)) steps.push(...moving(twin, homeAt(situation.sourceId, line)));
    } else if (isRetiredByPerson(twin)) keptRetired += 1;
    else if (twin.status !== 'active') added.push(line);
  }

  const edits = findEdits(dropped, added, situation.before, situation.now);
  const edited = new Set(edits.values());
  const gone = dropped.filter(
    (memory) => !edited.has(memory) && !situation.partial.has(memory.imported?.path ?? ''),
  );
  return {
    steps: [
      ...steps,
      ...added.map((line) => adding(situation, line, edits.get(line))),
      ...gone.map((target): Step => ({ action: 'invalidate', status: 'invalid', target })),
    ],
    keptRetired,
    echoes: [...echoes],
  };
}

/** A note counts only where it is the origin of its memory. A vault may lie in the repository of the documents. */
function echoesIn({ sourceId, now, twins, sharedTwins }: Situation): Set<Line> {
  const documented = new Set(now.filter(({ item }) => !item?.exported).map(identityOf));
  // A note keeps the source that it gives, and a document's memory has its own file.
  const isFromNote = ({ imported, source }: Known): boolean =>
    imported?.sourceId === sourceId && imported.path !== source?.path;
  return new Set(
    now.filter((line) => {
      const twin = twins.get(identityOf(line)) ?? sharedTwins.get(identityOf(line));
      return line.item?.exported && (twin ? !isFromNote(twin) : documented.has(identityOf(line)));
    }),
  );
}

/** Each memory of a changed file stays, moves, is refiled, becomes history or is dropped. */
function followHomed(situation: Situation, said: Map<string, Line[]>): { steps: Step[]; dropped: Known[] } {
  const elsewhere = groupBy(situation.elsewhere, identityOf);
  const steps: Step[] = [];
  const dropped: Known[] = [];
  for (const memory of situation.homed.filter(isFollowed)) {
    const { path, details, byHand } = memory.imported ?? {};
    const lines = said.get(identityOf(memory)) ?? [];
    const inForce = lines.filter(({ history }) => history === null);
    const line =
      inForce.find((each) => each.path === path && each.details === details) ??
      inForce.find((each) => each.path === path) ??
      inForce[0];
    const [other] = elsewhere.get(identityOf(memory)) ?? [];
    const [past] = lines;
    if (line && line.details !== details && !byHand && memory.status === 'active')
      steps.push(adding(situation, line, memory));
    else if (line) steps.push(...moving(memory, homeAt(situation.sourceId, line)));
    else if (other) steps.push(...moving(memory, homeAt(other.sourceId, other)));
    else if (byHand) continue;
    else if (past?.history) {
      const homes = { home: homeAt(situation.sourceId, past), formerHome: homeOf(memory) };
      steps.push({ action: 'invalidate', status: past.history, target: memory, ...homes });
    } else dropped.push(memory);
  }
  return { steps, dropped };
}

function adding({ sourceId }: Situation, line: Line, target?: Known): Step {
  const home = homeAt(sourceId, line);
  return { action: target ? 'supersede' : 'add', status: 'active', item: line.item, home, target };
}

/** A date that the document does not state is kept: it says since when the memory has held. */
function homeAt(sourceId: string, { path, details, source, item }: Line): Home {
  const asOf = item?.dated && item.as_of !== undefined ? new Date(item.as_of).toISOString() : undefined;
  const frontMatter = JSON.parse(item?.front_matter ?? 'null') as Home['frontMatter'];
  return { sourceId, path, details, source, asOf, frontMatter };
}

function moving(target: Known, next: Home): Step[] {
  const formerHome = homeOf(target);
  const home = { ...next, asOf: next.asOf ?? formerHome?.asOf };
  return isDeepStrictEqual(home, formerHome)
    ? []
    : [{ action: 'move', status: target.status, target, home, formerHome }];
}
