import { sourceLines } from '@lorepool/documents';
import { parse } from 'yaml';

export type Fields = Record<string, unknown>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function splitNote(text: string): { head: string; body: string } | undefined {
  const lines = sourceLines(text);
  const open = lines.findIndex((line) => line.trim() !== '');
  const isFence = (line = ''): boolean => /^(?:-{3,}|\+{3}|\.{3})\s*$/.test(line);
  if (!isFence(lines[open]?.trim())) return undefined;
  const close = lines.findIndex((line, index) => index > open && isFence(line));
  const end = close === -1 ? lines.length : close;
  return {
    head: lines.slice(open + 1, end).join('\n'),
    body: lines
      .slice(end + 1)
      .join('\n')
      .trim(),
  };
}

/** Undefined if it is not YAML, or holds what JSON cannot. */
export function strictFields(head: string): Fields | undefined {
  try {
    const value: unknown = JSON.parse(JSON.stringify(parse(head, { logLevel: 'error' })));
    return isFields(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** People write what is not YAML (`globs: *.ts`), so a key whose value cannot be read keeps it as text. */
export function lenientFields(head: string): Fields {
  const eachKey = (): Fields =>
    Object.fromEntries(
      head.split(/\n(?=[^\s#-])/).flatMap((part) => {
        const [, key, value = ''] = /^([^\s:=#][^:=\n]*?) ?[:=](.*)$/s.exec(part) ?? [];
        return key === undefined
          ? []
          : Object.entries(strictFields(`${key}: ${value}`) ?? { [key]: value.trim() });
      }),
    );
  return strictFields(head) ?? eachKey();
}

export function wordsIn(value: unknown): string[] {
  const parts: unknown[] = typeof value === 'string' ? value.split(',') : [value].flat();
  return parts.flatMap((part) =>
    typeof part === 'string' || typeof part === 'number' ? String(part).trim() || [] : [],
  );
}

/** Where it is in doubt, it is private. */
export function saysPrivate(fields: Fields): boolean {
  return Object.entries(fields).some(([key, value]) =>
    /^(?:visibility private|private (?:true|yes))$/i.test(
      `${key} ${wordsIn(value === true ? 'true' : value).join()}`,
    ),
  );
}
