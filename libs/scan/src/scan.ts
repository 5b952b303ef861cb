import type { FileSide, Report } from '@lorepool/contract/light';
import {
  compareStatements,
  findConflicts,
  globsAreApart,
  type Finding,
  type Models,
  type OnProgress,
  type Options,
} from '@lorepool/detect';
import { conflictId, fileReport, fileSide } from './file-report';
import type { Changes } from './since/changes';
import type { Sources, Titled } from './sources';

const apart = (one: Titled, other: Titled): boolean => globsAreApart(one.appliesTo, other.appliesTo);

export function findInEntries(
  entries: Titled[],
  models: Models,
  options: Options<Titled> = {},
): Promise<Finding<Titled>[]> {
  return findConflicts(entries, models, { ...options, apart });
}

export async function scan(
  sources: Sources,
  models: Models,
  { onProgress, changes }: { onProgress?: OnProgress; changes?: Changes } = {},
): Promise<Report> {
  if (changes?.count === 0) return fileReport(sources, []);
  const options = { onProgress, ...(changes && onlyChanged(changes, models)) };
  const taken = new Set<string>();
  const conflicts = (await findInEntries(sources.entries, models, options)).map((finding) => {
    const { severity, kind, confidence, explanation, update, sides, spans, sentences } = finding;
    const id = conflictId(
      sides.map(({ path, id: own }, index) => [path, own, sentences[index]]),
      taken,
    );
    const sideAt = (index: 0 | 1): FileSide =>
      fileSide(sides[index], spans[index], changes?.at(sides[index], spans[index][0]).isChanged ?? false);
    return {
      id,
      status: 'open' as const,
      severity,
      kind,
      confidence,
      explanation,
      update,
      a: sideAt(0),
      b: sideAt(1),
    };
  });
  return fileReport(sources, conflicts);
}

function onlyChanged(changes: Changes, { read }: Models): Options<Titled> {
  return {
    focus: ({ whole, statement }) => changes.at(whole, statement.offset).isChanged,
    // A new heading may turn two old sentences against each other, but a typo fixed in it does not.
    async clashedBefore(...pair) {
      const [a, b] = pair.map(({ whole, statement }) => changes.at(whole, statement.offset).earlier);
      if (!a || !b || a.entry === b.entry || apart(a.entry, b.entry)) return false;
      return (await compareStatements(a.statement, b.statement, read)).clash !== undefined;
    },
  };
}
