import { expect, test } from 'vitest';
import { maskSource } from './mask-source';

const mask = (path, text) => maskSource(path, text, new Set());

test.each([
  ['a.py', 'DB_PASSWORD = "tr0ub4dor-3"', 'DB_PASSWORD = "[masked:password]"'],
  ['a.ts', "const apiKey: string = 'f00dfeedf00d';", "const apiKey: string = '[masked:password]';"],
  ['a.yml', 'client_secret: tr0ub4dor-3\nport: 80', 'client_secret: [masked:password]\nport: 80'],
])('%s: a literal that is assigned to a secret name is masked', async (path, text, masked) => {
  expect(await mask(path, text)).toBe(masked);
});

test.each([
  ['a.py', 'token = sha256_of_input'],
  ['a.ts', "{ token: 'identifier', secret: `${prefix}12345678` }"],
  ['a.yml', 'password: ${DB_PASSWORD_2}'],
])('%s: a variable, a word and a template are not', async (path, text) => {
  expect(await mask(path, text)).toBe(text);
});

test('what follows a key keeps its line', async () => {
  const key = [
    '-----BEGIN RSA PRIVATE KEY-----',
    'Ab1'.repeat(20),
    'Cd2'.repeat(20),
    '-----END RSA PRIVATE KEY-----',
  ];
  expect(await mask('a.py', `KEY = """${key.join('\n')}"""\nafter`)).toBe(
    'KEY = """[masked:privatekey]\n\n\n"""\nafter',
  );
});
