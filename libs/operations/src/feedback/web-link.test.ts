import fc from 'fast-check';
import { expect, test } from 'vitest';
import { webLinkOf } from './web-link';

const repo = 'github.com/acme/shop';

test.for([
  [{ url: 'https://wiki.example.com/a b', repo }, 'https://wiki.example.com/a%20b'],
  [{ repo }, 'https://github.com/acme/shop'],
  [{ repo, url: 'javascript:alert(1)', commit: 'abc' }, 'https://github.com/acme/shop/commit/abc'],
  [
    { repo, path: './docs\\C# #1?.md', line: 7 },
    'https://github.com/acme/shop/blob/HEAD/docs/C%23%20%231%3F.md#L7',
  ],
  [
    { repo: 'git@bitbucket.org:acme/shop.git', path: 'a', line: 2, commit: 'abc' },
    'https://bitbucket.org/acme/shop/src/abc/a#lines-2',
  ],
  [
    { repo: 'ssh://git@gitlab.example.com:2222/a/b/c.git', path: 'd' },
    'https://gitlab.example.com/a/b/c/-/blob/HEAD/d',
  ],
  [{ repo: 'http://ci:secret@gitlab.example.com:8080/a/b/' }, 'http://gitlab.example.com:8080/a/b'],
  [{ url: 'https://github.com@example.com/' }, null],
  [{ url: 'file:///notes.md' }, null],
  [{ repo, path: '../../other/x' }, null],
  [{ repo, path: '/home/ana/x' }, null],
  [{ repo: 'git.example.com/acme/shop', path: 'a' }, null],
  [{ repo: 'shop', path: 'a' }, null],
  [null, null],
])('%j leads to %s', ([source, link]) => expect(webLinkOf(source)).toBe(link));

test('no path or commit leads out of its repository', () => {
  const part = fc.string({ unit: fc.constantFrom(...'./\\%2e?#@: a\n\u202e') });
  fc.assert(
    fc.property(part, part, (path, commit) => {
      const link = webLinkOf({ repo, path, commit });
      return link === null || /^https:\/\/github\.com\/acme\/shop\/blob\/[\w%./]*$/.test(link);
    }),
    { seed: 7, numRuns: 500 },
  );
});
