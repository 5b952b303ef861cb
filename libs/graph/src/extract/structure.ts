// What a memory names outside its text.
import type { EntityType } from '@lorepool/contract';
import { normalPath } from '@lorepool/search';
import type { Row } from '@lorepool/store';
import { classOf } from '../english/classes';
import { typeOfName } from '../english/names';

export type Extractable = Pick<Row<'memory'>, 'text'> &
  Partial<Pick<Row<'memory'>, 'title' | 'kind' | 'tags' | 'scope' | 'source' | 'paths' | 'rejected'>>;

export interface Field {
  name: string;
  type: EntityType;
  isSalient: boolean;
}

/** The entity whose record this is, as other memory servers keep them: its name is the title, and starts the text. */
export function subjectOf({ text, title, tags = [] }: Extractable): Field | undefined {
  if (!title || title.split(' ').length > 5 || !text.startsWith(title)) return undefined;
  const type = tags.map((tag) => classOf(tag.toLowerCase())).find(Boolean);
  if (type === undefined && !text.startsWith(`${title}:`)) return undefined;
  return { name: title, type: type ?? typeOfName(title), isSalient: true };
}

export function fieldsOf(memory: Extractable): Field[] {
  const { kind, tags = [], scope, source, paths = [] } = memory;
  const subject = subjectOf(memory);
  const author = kind === 'commit' ? / by (.+)/.exec(memory.title ?? '')?.[1] : undefined;
  const topics = tags.filter((tag) => subject === undefined || classOf(tag.toLowerCase()) === undefined);
  const file = (path: string, isSalient: boolean): Field => ({
    name: folderOf(path),
    type: 'file',
    isSalient,
  });
  return [
    ...(subject ? [subject] : []),
    ...(scope?.service ? [{ name: scope.service, type: 'service', isSalient: true } as const] : []),
    ...(author ? [{ name: author, type: 'person', isSalient: false } as const] : []),
    ...topics.map((name): Field => ({ name, type: 'topic', isSalient: true })),
    // A document is not what its statements are about, and nor is each file of a wide commit.
    ...(source?.path ? [file(source.path, false)] : []),
    ...paths.map((path) => file(path, kind !== 'commit' || paths.length <= 10)),
  ];
}

/** A glob stands for the folder that it starts in. */
function folderOf(path: string): string {
  const parts = normalPath(path).split('/');
  const glob = parts.findIndex((part) => /[*?{]/.test(part));
  return (glob < 0 ? parts : parts.slice(0, glob)).join('/');
}
