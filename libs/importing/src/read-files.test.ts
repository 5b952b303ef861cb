import fc from 'fast-check';
import { expect, test } from 'vitest';
import { noteOf } from './notes';
import { readFiles } from './read-files';

const read = (text, path = 'a.md') => readFiles([{ path, text }], '')[0];

const MEMORY = {
  id: 'mem_1',
  pool: 'shop',
  text: 'Use tabs.',
  kind: 'rule',
  title: null,
  tags: [],
  key: null,
  scope: null,
  source: null,
  as_of: '2024-01-01T00:00:00.000Z',
  paths: [],
  rejected: false,
  author: { user: 'ana' },
  status: 'active',
  visibility: 'private',
  supersedes: [],
  superseded_by: [],
  disputed_by: [],
  front_matter: null,
};

test('a note gives back its text and its front matter, also with Windows line endings', () => {
  const pieces = fc.constantFrom(
    'a',
    ' ',
    '\n',
    '\r\n',
    '---',
    '...',
    ': ',
    '"',
    '#',
    '\t',
    'é',
    '\u2028',
    '\uFEFF',
    '<<<<<<< ',
    '\\',
  );
  const words = fc.string({ unit: pieces, maxLength: 12 }).filter((text) => /[aé]/.test(text));
  const keys = fc.constantFrom('status', 'visibility', 'kind', 'x y', 'date', 'constructor');
  const fields = fc.dictionary(keys, fc.oneof(words, fc.integer(), fc.array(words, { maxLength: 2 })), {
    minKeys: 1,
  });
  fc.assert(
    fc.property(words, words, fields, fc.constantFrom('\n', '\r\n'), (text, title, frontMatter, ending) => {
      const note = noteOf({ ...MEMORY, text, title, front_matter: frontMatter }, () => undefined);
      const [{ item, isPrivate }] = read(note.replaceAll('\n', ending)).items;
      expect([item.text, item.title, item.kind, isPrivate]).toEqual([text, title, 'rule', true]);
      expect(JSON.parse(item.front_matter)).toEqual({ ...frontMatter });
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('a damaged private note is not read as a shared document', () => {
  const note = noteOf(MEMORY, () => undefined);
  expect(read(note.replace('kind: rule', 'kind: [rule'))).toMatchObject({
    items: [],
    notices: [{ level: 'error', line: 1 }],
  });
  expect(read(note.replace('visibility: private\n', '')).items).toMatchObject([{ isPrivate: true }]);
  expect(read('---\nprivate: true\n---\nUse tabs.').items).toMatchObject([{ isPrivate: true }]);
});

test('front matter that is not YAML keeps its keys', () => {
  const [{ item }] = read(
    '---\nglobs: *.ts\nalwaysApply: false\nowner: @core\ntags: a, b\n---\nUse tabs.',
    'a.mdc',
  ).items;
  expect(item).toMatchObject({
    paths: ['*.ts'],
    tags: ['a', 'b'],
    front_matter: '{"alwaysApply":false,"owner":"@core"}',
  });
});

test('a merge that is not resolved, and an item that is too long, are named with their lines', () => {
  expect(read('Use tabs.\n\n<<<<<<< HEAD\nUse npm.\n=======\n').notices).toMatchObject([
    { level: 'error', line: 3 },
  ]);
  const rows = read(`{"text":"Use tabs."}\n{"text":"${'word '.repeat(14_000)}"}`, 'a.jsonl');
  expect(rows.items).toHaveLength(1);
  expect(rows.notices).toContainEqual({ level: 'error', line: 2, message: 'text: is longer than 64 KB.' });
});
