import { request } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { OPERATION_NAMES } from '@lorepool/contract';
import { Validator } from '@seriousme/openapi-schema-validator';
import { beforeAll, expect } from 'vitest';
import { daemon, story, team } from '../support/team';

let people;
beforeAll(async () => {
  people = daemon && (await team('FULL', { ana: 'writer' }));
});

/** Not fetch, which would not send a Host of our choosing. */
function send(path, body, headers = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      method: body === undefined ? 'GET' : 'POST',
      headers: {
        authorization: `Bearer ${people.ana.token}`,
        'content-type': 'application/json',
        ...headers,
      },
    };
    request(daemon.url + path, options, async (response) =>
      resolve({ status: response.statusCode, ...JSON.parse(await readText(response)) }),
    )
      .on('error', reject)
      .end(typeof body === 'string' || body instanceof Buffer ? body : JSON.stringify(body));
  });
}

story.for([
  ['cut JSON', 'remember', '{"text": "a', 400, 'invalid_json', /not valid JSON/],
  [
    'bytes that are not UTF-8',
    'remember',
    Buffer.from('{"text":"caf\xe9"}', 'latin1'),
    400,
    'invalid_json',
    /UTF-8/,
  ],
  ['a list for an object', 'remember', '[]', 400, 'invalid_input', /expected object/],
  [
    'deep nesting',
    'remember',
    `{"text":${'['.repeat(50_000)}${']'.repeat(50_000)}}`,
    400,
    'invalid_input',
    /text/,
  ],
  ['no text', 'remember', {}, 400, 'invalid_input', /text: is required/],
  ['blank text', 'remember', { text: ' \n' }, 400, 'invalid_input', /text: is empty/],
  ['an unknown value', 'remember', { text: 'a', kind: 'law' }, 400, 'invalid_input', /kind: .*"decision"/],
  ['a misspelt field', 'remember', { text: 'a', privat: true }, 400, 'invalid_input', /privat/],
  ['a NUL in the text', 'remember', { text: 'a\0b' }, 400, 'invalid_input', /NUL/],
  [
    'a NUL in a nested field',
    'remember',
    { text: 'a', scope: { branch: '\0' } },
    400,
    'invalid_input',
    /scope.branch.*NUL/,
  ],
  ['a NUL in an id', 'memory_get', { id: '\0' }, 400, 'invalid_input', /NUL/],
  ['half a surrogate pair', 'remember', '{"text":"a\\ud800"}', 400, 'invalid_input', /surrogate/],
  [
    'a time with no offset',
    'remember',
    { text: 'a', as_of: '2026-03-01T10:00:00' },
    400,
    'invalid_input',
    /as_of.*offset/,
  ],
  [
    'a day that does not exist',
    'remember',
    { text: 'a', as_of: '2026-02-30' },
    400,
    'invalid_input',
    /as_of/,
  ],
  ['one byte past 64 KB', 'remember', { text: `${'é'.repeat(32_768)}a` }, 413, 'too_large', /64 KB/],
  [
    'a long item',
    'remember_many',
    { items: [{ text: 'a' }, { text: 'a'.repeat(65_537) }] },
    413,
    'too_large',
    /items.1.text/,
  ],
  ['201 items', 'remember_many', { items: Array(201).fill({ text: 'a' }) }, 413, 'too_large', /200/],
  [
    'details that would be ignored',
    'conflict_resolve',
    { id: 'a', keep: 'b', kind: 'rule' },
    400,
    'invalid_input',
    /details/,
  ],
  ['a glob of 22 stars', 'code_search', { query: 'a', path: '*a'.repeat(22) }, 400, 'invalid_input', /stars/],
  [
    'a long path of wide characters',
    'import_upload',
    { id: 'a', files: [{ path: '語'.repeat(700), state: 'read' }] },
    400,
    'invalid_input',
    /2000 bytes/,
  ],
  ['a limit past 200', 'memory_list', { limit: 201 }, 400, 'invalid_input', /limit/],
  ['a made-up cursor', 'memory_list', { cursor: 'x' }, 400, 'invalid_input', /cursor/],
  ['a made-up conflict cursor', 'conflict_check', { cursor: '9~x' }, 400, 'invalid_input', /cursor/],
  ['an unknown operation', 'forget', {}, 404, 'not_found', /route/],
  ['a broken path', '%E0%A4%A', {}, 400, 'invalid_input', /url/i],
])(
  '%s is refused with its cause and a hint, and nothing is stored',
  async ([, name, body, status, code, message]) => {
    expect(await send(`/v1/${name}`, body)).toEqual({
      status,
      error: { code, message: expect.stringMatching(message), hint: expect.stringMatching(/\w/) },
    });
    expect(await people.ana.texts()).toEqual([]);
  },
);

story('a body past the limit is refused before it is read', async () => {
  const reply = await send('/v1/remember', '{}', {
    'content-length': String(17 * 1024 * 1024),
    connection: 'close',
  });
  expect(reply).toMatchObject({ status: 413, error: { code: 'too_large' } });
});

story('text of exactly 64 KB, and awkward text, come back whole', async () => {
  const { ana } = await team('FULL', { ana: 'writer' });
  for (const text of [
    'é'.repeat(32_768),
    `'); drop table memory; -- \\ "${'${x}'}" <b>\r\n\u202e🦦 `,
    '???',
  ]) {
    const { id } = await ana.remember(text, { tags: ['a,b', '{"}', 'NULL'], wait_ms: 0 });
    expect(await ana.memory(id)).toMatchObject({ text, tags: ['a,b', '{"}', 'NULL'] });
  }
});

story("a BOM and curl's default content type are accepted", async () => {
  const reply = await send('/v1/whoami', '\uFEFF{}', { 'content-type': 'application/x-www-form-urlencoded' });
  expect(reply).toMatchObject({ status: 200, user: people.ana.name });
});

story('a missing or wrong token is a 401, and a foreign Host or Origin a 403', async () => {
  for (const path of ['/v1/whoami', '/mcp']) {
    expect(await send(path, {}, { authorization: '' })).toMatchObject({ status: 401 });
    expect(await send(path, {}, { authorization: 'Bearer lore_wrong' })).toMatchObject({ status: 401 });
    expect(await send(path, {}, { host: 'other.example' })).toMatchObject({ status: 403 });
    expect(await send(path, {}, { origin: 'https://other.example' })).toMatchObject({ status: 403 });
  }
  expect(await send('/readyz', undefined, { host: 'other.example' })).toMatchObject({
    status: 200,
    ready: true,
  });
});

story('the OpenAPI document is valid, and has every operation', async () => {
  const document = await (await fetch(`${daemon.url}/openapi.json`)).json();
  expect(await new Validator().validate(document)).toEqual({ valid: true });
  expect(Object.keys(document.paths)).toEqual(OPERATION_NAMES.map((name) => `/v1/${name}`));
});
