import { readFileSync } from 'node:fs';
import { Argument, Option } from 'commander';
import { expect, test } from 'vitest';
import { createProgram } from '../../services/cli/src/create-program';
import { apiBreaks, currentApi } from '../../tools/generate/api-breaks';
import { commandBreaks } from '../../tools/generate/command-breaks';
import { shapesOf } from '../../tools/generate/commands';
import { referencePages } from '../../tools/generate/reference';
import { breaksOfSnapshots } from '../../tools/generate/snapshots';

test('nothing in the snapshots of the API and the command line is broken', () => {
  expect(breaksOfSnapshots()).toEqual([]);
});

test.for(Object.entries(referencePages()))('%s is up to date', ([file, text]) => {
  expect(readFileSync(file, 'utf8') === text, 'Run `npm run generate`.').toBe(true);
});

const API = currentApi();

function breaksAfter(change) {
  const api = structuredClone(API);
  const { requestBody, responses } = api.paths['/v1/remember'].post;
  const [input, output] = [requestBody, responses[200]].map(
    ({ content }) => content['application/json'].schema,
  );
  change({ api, input, output, takes: input.properties, gives: output.properties });
  return apiBreaks(API, api);
}

function rename(object, from, to) {
  object[to] = object[from];
  Reflect.deleteProperty(object, from);
}

test.for([
  ['an operation', ({ api }) => (api.paths['/v1/new'] = api.paths['/v1/recall'])],
  ['an optional input', ({ takes }) => (takes.colour = { type: 'string' })],
  ['an output', ({ output, gives }) => [(gives.colour = { type: 'string' }), output.required.push('colour')]],
  [
    'enum values',
    ({ takes, gives }) => [takes.kind, gives.status].forEach((field) => field.enum.push('new')),
  ],
  ['room in a limit', ({ takes }) => (takes.title.maxLength += 1)],
  ['a type of input', ({ takes }) => (takes.title = { anyOf: [takes.title, { type: 'number' }] })],
  ['a default for a required input', ({ input }) => (input.required = [])],
  ['a description', ({ takes }) => (takes.title.description = 'Other words.')],
])('the API may gain %s', ([, change]) => expect(breaksAfter(change)).toEqual([]));

test.for([
  ['POST /v1/recall is gone', ({ api }) => delete api.paths['/v1/recall']],
  ['POST /v1/whoami is gone', ({ api }) => rename(api.paths, '/v1/whoami', '/v1/me')],
  ['input.title is gone', ({ takes }) => rename(takes, 'title', 'heading')],
  ['input.scope.branch is gone', ({ takes }) => delete takes.scope.properties.branch],
  ['output.checked is gone', ({ gives }) => delete gives.checked],
  [
    'output.conflicts[].a.span is gone',
    ({ gives }) => delete gives.conflicts.items.properties.a.properties.span,
  ],
  ['input.kind lost the value decision', ({ takes }) => takes.kind.enum.shift()],
  ['output.status lost the value stored', ({ gives }) => (gives.status.enum[0] = 'saved')],
  ['input.title now takes only one', ({ takes }) => (takes.title.enum = ['one'])],
  ['input.kind is now required', ({ input }) => input.required.push('kind')],
  ['input.title has a narrower maxLength', ({ takes }) => (takes.title.maxLength -= 1)],
  ['input.text has a narrower maxLength', ({ takes }) => (takes.text.maxLength = 10)],
  ['input.tags has a narrower maxItems', ({ takes }) => (takes.tags.maxItems -= 1)],
  ['input.tags[] has a narrower maxLength', ({ takes }) => (takes.tags.items.maxLength -= 1)],
  ['input.wait_ms has a narrower minimum', ({ takes }) => (takes.wait_ms.minimum = 1)],
  ['input.wait_ms no longer defaults to 5000', ({ takes }) => (takes.wait_ms.default = 0)],
  ['input.private no longer takes boolean', ({ takes }) => (takes.private.type = 'string')],
  ['input.key no longer takes string', ({ takes }) => (takes.key.format = 'uuid')],
  ['output.checked may now be null', ({ gives }) => (gives.checked.type = ['boolean', 'null'])],
  ['output.status may now be missing', ({ output }) => output.required.shift()],
  [
    'Error.error.hint is gone',
    ({ api }) => delete api.components.schemas.Error.properties.error.properties.hint,
  ],
  ['remember is no longer an MCP tool', ({ api }) => api['x-tools'].shift()],
  ['the limit textBytes is narrower', ({ api }) => (api['x-limits'].textBytes -= 1)],
])('the check fails where %s', ([message, change]) => {
  expect(breaksAfter(change)).toEqual([expect.stringContaining(message)]);
});

function commandBreaksAfter(change) {
  const program = createProgram();
  const command = (name) => program.commands.find((known) => known.name() === name);
  const flag = (name, long) => command(name).options.find((option) => option.long === long);
  change({ program, command, flag });
  return commandBreaks(shapesOf(createProgram()), shapesOf(program));
}

test.for([
  ['a command', ({ program }) => program.command('new')],
  ['a flag', ({ command }) => command('recall').option('--new <value>')],
  ['an optional argument', ({ command }) => command('backup').argument('[more]')],
  ['a choice', ({ flag }) => flag('scan', '--format').argChoices.push('pdf')],
  ['a new name, with the old as an alias', ({ command }) => command('recall').name('search').alias('recall')],
])('the command line may gain %s', ([, change]) => expect(commandBreaksAfter(change)).toEqual([]));

test.for([
  ['lorepool recall is gone', ({ command }) => command('recall').name('search')],
  ['lorepool pool create is gone', ({ command }) => command('pool').commands.shift()],
  ['serve --port is gone', ({ flag }) => (flag('serve', '--port').long = '--listen')],
  ['backup <path> is gone', ({ command }) => command('backup').registeredArguments.pop()],
  ['--format lost the value gitlab', ({ flag }) => flag('scan', '--format').argChoices.pop()],
  ['--host now takes only ::1', ({ flag }) => flag('serve', '--host').choices(['::1'])],
  ['--port is now required', ({ flag }) => flag('serve', '--port').makeOptionMandatory()],
  [
    '--new is now required',
    ({ command }) => command('demo').addOption(new Option('--new').makeOptionMandatory()),
  ],
  ['<more> is now required', ({ command }) => command('backup').addArgument(new Argument('<more>'))],
  ['--force now takes a value', ({ flag }) => (flag('backup', '--force').required = true)],
  ['--port lost LOREPOOL_PORT', ({ flag }) => flag('serve', '--port').env('PORT')],
  ['--port no longer defaults to 7340', ({ flag }) => flag('serve', '--port').default(80)],
  ['now takes only one value', ({ command }) => (command('scan').registeredArguments[0].variadic = false)],
])('the check fails where %s', ([message, change]) => {
  expect(commandBreaksAfter(change)).toEqual([expect.stringContaining(message)]);
});
