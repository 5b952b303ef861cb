import { insertion, type Row, type Write } from '@lorepool/store';
import { excerptsOf } from './excerpts';
import { countTerms, INDIRECT_COUNT } from './terms';

type Searchable = Pick<
  Row<'memory'>,
  'id' | 'text' | 'title' | 'tags' | 'key' | 'scope' | 'source' | 'paths'
>;

/** Each excerpt is found by the title too, and the first by what files the memory. */
export function keywordWrite(memory: Searchable): Write {
  const { id: memoryId, text, title, tags, key, scope, source, paths } = memory;
  const filing = [...tags, key, ...Object.values(scope ?? {}), source?.path, ...paths, source?.commit];
  const filedTerms = Object.keys(countTerms(filing.join(' ')).terms);

  const rows = excerptsOf(text).map(([spanStart, spanEnd], index) => {
    const { terms, length } = countTerms(`${title ?? ''} ${text.slice(spanStart, spanEnd)}`);
    const filed = index === 0 ? Object.fromEntries(filedTerms.map((term) => [term, INDIRECT_COUNT])) : {};
    return { memoryId, spanStart, spanEnd, length, terms: { ...filed, ...terms } };
  });
  return insertion('excerpt', rows);
}
