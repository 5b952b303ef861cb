import type { Author, Source } from '@lorepool/contract/light';
import { inline } from './inert';

export function formatAuthor({ user, token_label: label }: Author): string {
  return inline(label === null ? user : `${user} (${label})`);
}

export function formatDay(time: string): string {
  return time.slice(0, 10);
}

export function formatSource({ repo, path, line, commit, url }: Source): string {
  const place = path !== undefined && line !== undefined ? `${path}:${line}` : path;
  return inline([repo, place, commit, url].filter(Boolean).join(' '));
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

type Optional = string | false | null | undefined;

export function lines(...parts: Optional[]): string {
  return parts.filter(Boolean).join('\n');
}

export function fields(...parts: Optional[]): string {
  return parts.filter(Boolean).join('  ');
}
