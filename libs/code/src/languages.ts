import { posix } from 'node:path';

export const GRAMMARS = ['typescript', 'tsx', 'javascript', 'python', 'go', 'java', 'rust'] as const;
export type Grammar = (typeof GRAMMARS)[number];

const EXTENSIONS = {
  typescript: ['ts', 'mts', 'cts', 'tsx'],
  javascript: ['js', 'mjs', 'cjs', 'jsx'],
  python: ['py', 'pyi'],
  rust: ['rs'],
  markdown: ['md', 'mdx', 'mdc'],
  text: ['txt', 'rst', 'adoc', ''],
  yaml: ['yml'],
  shell: ['sh', 'bash'],
  ruby: ['rb'],
  kotlin: ['kt', 'kts'],
};

const TEST =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|testdata|fixtures|__mocks__)\/|[._](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]*|conftest)\.py$|[a-z]Tests?\.java$/;

/** For a language's name or an extension. An extension that is not listed stands for its language. */
export function languageNamed(name: string): string {
  const wanted = name.toLowerCase().replace(/^\./, '');
  return Object.entries(EXTENSIONS).find(([, extensions]) => extensions.includes(wanted))?.[0] ?? wanted;
}

export function languageOf(path: string): string {
  return languageNamed(posix.extname(path));
}

export function grammarOf(path: string): Grammar | undefined {
  const name = /\.tsx$/i.test(path) ? 'tsx' : languageOf(path);
  return GRAMMARS.find((grammar) => grammar === name);
}

export function isProse(path: string): boolean {
  return ['markdown', 'text'].includes(languageOf(path));
}

export function isTest(path: string): boolean {
  return TEST.test(path);
}
