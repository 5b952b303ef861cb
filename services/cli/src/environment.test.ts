import { readFileSync } from 'node:fs';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { createProgram } from './create-program';
import { unknownVariables } from './environment';

const serveOf = (program) => program.commands.find((command) => command.name() === 'serve');
const FLAGS = [createProgram(), serveOf(createProgram())]
  .flatMap(({ options }) => options)
  .filter(({ long }) => long !== '--version');

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith('LOREPOOL_')) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

/** What `serve` would start with. */
async function parse(args, env = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const program = createProgram();
  const serve = serveOf(program).action(() => undefined);
  serve.configureOutput({ writeErr: () => undefined });
  await program.parseAsync(['serve', ...args], { from: 'user' });
  return { ...serve.optsWithGlobals(), unknown: unknownVariables(serve) };
}

/** A value that the flag takes, and that is not its default. */
async function sampleFor(option, defaults) {
  for (const value of [...(option.argChoices ?? []), '7', '10.0.0.7']) {
    const parsed = await parse([option.long, value]).catch(() => undefined);
    if (parsed && parsed[option.attributeName()] !== defaults[option.attributeName()]) return value;
  }
  throw new Error(`Add a sample value for ${option.long}.`);
}

describe.for(FLAGS.map((option) => [option.long, option]))('%s', ([flag, option]) => {
  const variable = `LOREPOOL_${flag.slice(2).replaceAll('-', '_').toUpperCase()}`;

  test('has a variable that does the same, and that counts as unset when empty', async () => {
    const defaults = await parse([]);
    const value = option.isBoolean() ? undefined : await sampleFor(option, defaults);
    const byFlag = await parse([flag].concat(value ?? []));
    expect(byFlag).not.toEqual(defaults);
    expect(await parse([], { [variable]: value ?? 'true' })).toEqual(byFlag);
    expect(await parse([], { [variable]: ' ' })).toEqual(defaults);
  });

  test('refuses from its variable what it refuses as a flag, and does not repeat it', async () => {
    const outcome = (promise) => promise.then(() => undefined).catch((error) => error);
    const byFlag = await outcome(parse([`${flag}=hunter2`]));
    const byVariable = await outcome(parse([], { [variable]: 'hunter2' }));
    expect(byVariable?.message).toBe(byFlag && `${variable} has a value that is not valid.`);
    expect(byVariable?.hint ?? '').not.toContain('hunter2');
  });

  test('is in the manual', () => {
    expect(readFileSync('docs/configuration.md', 'utf8')).toMatch(
      new RegExp(`\`${flag}\` +\\| \`${variable}\``),
    );
  });
});

test('the flag wins, even over a variable that is not valid', async () => {
  expect(await parse(['--port', '1'], { LOREPOOL_PORT: 'many' })).toMatchObject({ port: 1 });
});

test.for(['false', 'No', 'OFF', '0'])('%s turns a switch off', async (word) => {
  const { admin, trustProxy } = await parse([], { LOREPOOL_ADMIN: word, LOREPOOL_TRUST_PROXY: word });
  expect([admin, trustProxy]).toEqual([false, undefined]);
});

test('--trust-proxy alone means the private ranges, and takes only addresses', async () => {
  expect((await parse(['--trust-proxy'])).trustProxy).toEqual(['loopback', 'uniquelocal']);
  expect((await parse(['--trust-proxy', '10.0.0.0/8, ::1'])).trustProxy).toEqual(['10.0.0.0/8', '::1']);
  for (const value of ['nginx', '10.0.0.0/33', '0.0.0.0/0', '2', ''])
    await expect(parse(['--trust-proxy', value])).rejects.toThrow(/Give IP addresses/);
  expect((await parse([], { LOREPOOL_TRUST_PROXY: 'true' })).trustProxy).toEqual(['loopback', 'uniquelocal']);
});

test.for([
  ['LOREPOOL_DATABSE_URL', 'LOREPOOL_DATABASE_URL'],
  ['LOREPOOL_PROT', 'LOREPOOL_PORT'],
  ['LOREPOOL_MODEL', 'LOREPOOL_MODELS'],
  ['LOREPOOL_PUBLICURL', 'LOREPOOL_PUBLIC_URL'],
])('%s is refused', async ([typed, meant]) => {
  await expect(parse([], { [typed]: 'x' })).rejects.toMatchObject({ hint: `Did you mean ${meant}?` });
});

test("a client's variable is known, and any other is only noted", async () => {
  const { unknown } = await parse([], { LOREPOOL_TOKEN: 'x', LOREPOOL_SERVICE_HOST: 'x' });
  expect(unknown).toEqual(['LOREPOOL_SERVICE_HOST']);
});
