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
  ['a.py', 'PASSWORD = "«hunter2»"'],
  ['a.py', 'DB_PASSWORD = "«correcthorsebattery»"'],
  ['a.py', 'SECRET_KEY = "«$3(f)k-29d$k»"'],
  ['a.py', 'ENCRYPTION_KEY = b"«f00dfeedf00d»"'],
  ['a.py', 'os.environ["API_KEY"] = "«f00dfeedf00d»"'],
  ['a.py', 'key = os.getenv("API_KEY", "«f00dfeedf00d»")'],
  ['a.ts', "const secret = process.env.JWT_SECRET || '«f00dfeedf00d»';"],
  ['a.rs', `const API_KEY: &'static str = "«f00dfeedf00d»";`],
  ['a.go', 'var apiKey string = "«f00dfeedf00d»"'],
  ['A.java', 'source.setPassword("«tr0ub4dor-3»");'],
  ['a.yml', 'password: «tr0ub4dor-3» # production'],
  ['a.yml', 'secret_key_base: «f00dfeedf00d»'],
  ['a.sh', 'DB_PASS=«tr0ub4dor-3» ./migrate'],
  ['pom.xml', '<password>«tr0ub4dor-3»</password>'],
  ['Dockerfile', 'FROM node\nENV API_KEY «f00dfeedf00d»'],
])('%s: so is the one in %j', async (path, marked) => {
  expect(await mask(path, marked.replace(/[«»]/g, ''))).toBe(marked.replace(/«.*»/, '[masked:password]'));
});

test.each([
  ['a.ts', "{ RESET_PASSWORD: 'auth/resetPassword', secret: 'STRIPE_KEY_V2', token: 'templateLiteral' }"],
  ['a.py', 'private_key = "/etc/tls/v2/server"; pick("password", "confirmation_field")'],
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
