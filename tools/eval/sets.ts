// Finds the labelled sets in a folder by their shape. README.md has the formats.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import type { Severity } from '@lorepool/contract/light';
import { decodeText, jsonLines } from '@lorepool/documents';

export interface Label {
  label: 'conflict' | 'compatible';
  kind?: string;
  severity?: Severity;
}

export interface PairRow extends Label {
  a: string;
  b: string;
}

export interface PlantedRow extends Label {
  project: string;
  text: string;
  path: string;
}

export interface NaturalRow {
  project: string;
  a: { path: string; line: number };
  b: { path: string; line: number };
}

export type LabelledSet = { name: string } & (
  | { shape: 'pairs' | 'plans'; rows: PairRow[] }
  | { shape: 'pool'; file: string; conflicts: Omit<PairRow, 'label'>[] }
  | { shape: 'planted'; rows: PlantedRow[]; projects: string }
  | { shape: 'documents'; natural: NaturalRow[]; projects: string }
);

export function findSets(folder: string): LabelledSet[] {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const projectsFolder = ({ project }: { project: string }): string => {
    const found = paths.find((path) => basename(path) === project);
    if (found === undefined) throw new Error(`${folder} holds no folder for the project ${project}.`);
    return join(folder, dirname(found));
  };

  return paths
    .filter((path) => path.endsWith('.jsonl'))
    .flatMap((path): LabelledSet[] => {
      const [file, name] = [join(folder, path), path.replace(/\.jsonl$/, '')];
      const answers = join(folder, `${name}-conflicts.jsonl`);
      if (existsSync(answers))
        return [{ name, shape: 'pool', file, conflicts: rowsOf(answers) as PairRow[] }];

      const rows = rowsOf(file);
      const has = (...fields: string[]): boolean => fields.every((field) => field in (rows[0] ?? {}));
      if (has('a', 'b', 'label'))
        return [{ name, shape: basename(name) === 'plans' ? 'plans' : 'pairs', rows: rows as PairRow[] }];
      if (!has('project')) return [];
      const projects = projectsFolder(rows[0] as { project: string });
      if (has('label')) return [{ name, shape: 'planted', rows: rows as PlantedRow[], projects }];
      return [
        { name: relative(folder, projects), shape: 'documents', natural: rows as NaturalRow[], projects },
      ];
    });
}

export function rowsOf(file: string): object[] {
  const { rows, errors } = jsonLines(decodeText(readFileSync(file)));
  if (errors[0]) throw new Error(`${file}:${errors[0].line}: ${errors[0].message}`);
  return rows.map(({ value }) => value as object);
}
