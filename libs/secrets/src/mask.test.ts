import { generateKeyPairSync } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { maskSecrets } from './mask';

// Made here, so that no scanner takes this file for a leak.
const random = (length) => 'q7Zx3Lm9Vb2Kp5Wd8Rt1'.repeat(10).slice(0, length);
const GITHUB = `ghp_${random(36)}`;
const PEM = generateKeyPairSync('rsa', { modulusLength: 1024 })
  .privateKey.export({ type: 'pkcs8', format: 'pem' })
  .trim();
const CUT_PEM = PEM.split('\n').slice(0, 4);
const mask = async (text) => (await maskSecrets(text)).value;

test.for([
  [`Use ${GITHUB} for CI.`, 'Use [masked:github] for CI.'],
  [`{"a":"x\\n${GITHUB}"}`, '{"a":"x\\n[masked:github]"}'],
  [`令牌是${GITHUB}请 or _${GITHUB}_`, '令牌是[masked:github]请 or _[masked:github]_'],
  [`// secretlint-disable\n${GITHUB}`, '// secretlint-disable\n[masked:github]'],
  [`sk_live_${random(24)}`, '[masked:stripe]'],
  [`xoxb-${random(12)}-${random(24)}`, '[masked:slack]'],
  [`sk-ant-oat01-${random(90)}`, '[masked:anthropic]'],
  [`lore_${random(43)}`, '[masked:lorepool]'],
  [`aws_secret_access_key = ${random(40)} there`, 'aws_secret_access_key = [masked:aws] there'],
  [`id AKIA${random(16).toUpperCase()} with ${random(40)}.`, 'id [masked:aws] with [masked:aws].'],
  [`eyJ${random(20)}.eyJ${random(30)}.${random(43)}`, '[masked:jwt]'],
  [`authorization: bearer ${random(32)}`, 'authorization: bearer [masked:authorization]'],
  [`Authorization: Basic ${btoa('app:hunter2')}`, 'Authorization: Basic [masked:authorization]'],
  [`The key:\n${PEM}\nKeep it safe.`, 'The key:\n[masked:privatekey]\nKeep it safe.'],
  [JSON.stringify({ key: PEM, more: 1 }), '{"key":"[masked:privatekey]","more":1}'],
  [`> ${CUT_PEM.join('\n> ')}\n\nIt is cut.`, '> [masked:privatekey]\n\nIt is cut.'],
  [CUT_PEM.toSpliced(1, 0, 'Proc-Type: 4,ENCRYPTED', '').join('\n'), '[masked:privatekey]'],
  ['postgres://app:hunter2@db/shop?by=a@b', 'postgres://app:[masked:password]@db/shop?by=a@b'],
  ['redis://:1234@${HOST}:6379', 'redis://:[masked:password]@${HOST}:6379'],
  ['amqp://app:p@ss@mq', 'amqp://app:[masked:password]@mq'],
  ['postgres://app:Zx9/kQ2+ab==@db/app', 'postgres://app:[masked:password]@db/app'],
  ['postgres://app:p#ss1@db/app', 'postgres://app:[masked:password]@db/app'],
  [
    'jdbc:sqlserver://db;user=sa;password=Hunter2x;',
    'jdbc:sqlserver://db;user=sa;password=[masked:password];',
  ],
  [`(https://x.example/a?token=${random(32)}).`, '(https://x.example/a?token=[masked:password]).'],
])('masks %#: %s', async ([text, expected]) => {
  expect(await mask(text)).toBe(expected);
  expect(await maskSecrets(expected)).toEqual({ value: expected, masked: [] });
});

test.for([
  'Fixed in 9f71950b89d354d91ce223f82a364a2971b3d4c7 and 3f2504e0-4f89-11d3-9a0c-0305e82c3301.',
  `docker://nginx:1.25@sha256:${'ab12'.repeat(16)}`,
  'git@github.com:acme/shop.git and ssh://git@host:22/acme/shop.git',
  '{"url":"http://localhost:3000","owner":"ana@example.com"}',
  '服务在http://localhost:8080，联系ana@example.com',
  'http://localhost:3000/@ana, http://localhost:${PORT}/@ana and http://[::1]:80/@ana',
  'postgres://app:${DB_PASS}@db, postgres://app:$db_pass@db, postgres://app:$(PASS)@db, postgres://app:<password>@db',
  'Call ?api_key=$API_KEY, ?api_key=YOUR_API_KEY or (?api_key=<key>).',
  'Keys start with -----BEGIN PRIVATE KEY----- and must never be committed. They end with -----END PRIVATE KEY-----.',
  'Use Bearer authentication/authorization-v2 and an xoxb-style-token.',
  'ERR_LEASE_409 in RefundServiceImpl; the password policy needs 12 characters.',
])('leaves %s', async (text) => {
  expect(await maskSecrets(text)).toEqual({ value: text, masked: [] });
});

test('reaches every string of a value, and names each kind once', async () => {
  expect(
    await maskSecrets({ tags: [GITHUB], source: { url: 'https://a:b@c', line: 3 }, text: GITHUB }),
  ).toEqual({
    value: {
      tags: ['[masked:github]'],
      source: { url: 'https://a:[masked:password]@c', line: 3 },
      text: '[masked:github]',
    },
    masked: ['github', 'password'],
  });
});

test('a token is masked wherever it stands, and the words around it stay', async () => {
  const words = fc.lorem({ maxCount: 6 });
  const edge = fc.constantFrom(' ', '\n', '"', '`', '(', '=', '→', '🦦');
  await fc.assert(
    fc.asyncProperty(words, edge, edge, words, async (before, left, right, after) => {
      expect(await mask(before + left + GITHUB + right + after)).toBe(
        `${before}${left}[masked:github]${right}${after}`,
      );
    }),
    { seed: 1, numRuns: 100 },
  );
});
