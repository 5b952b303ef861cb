import { counted, inline } from '@lorepool/report';
import type { Contents } from '@lorepool/store';

/** What `backup` and `restore` print with `--json`. */
export interface Summary {
  file: string;
  release: string;
  taken_at: string;
  /** The last migration that its data has had. */
  schema: string;
  rows: Record<string, number>;
  notices: string[];
}

export function summaryOf(file: string, { header, rows }: Contents, notices: string[] = []): Summary {
  const { release, taken_at: takenAt, migrations } = header;
  return { file, release, taken_at: takenAt, schema: migrations.at(-1) ?? '', rows, notices };
}

export function formatSummary(
  outcome: string,
  { release, taken_at: takenAt, rows, notices }: Summary,
): string {
  const { person = 0, pool = 0, memory = 0 } = rows;
  const held = `${counted(person, 'person', 'people')}, ${counted(pool, 'pool')} and ${counted(memory, 'memory', 'memories')} with history and drafts`;
  return [outcome, `It holds ${held}, as of ${takenAt} (lorepool ${release}).`, ...notices]
    .map(inline)
    .join('\n');
}
