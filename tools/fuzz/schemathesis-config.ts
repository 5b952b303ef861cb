import { OPERATION_NAMES, type OperationName } from '@lorepool/contract';
import { leavesOf, schemaOf, takesAddress } from './schemas';
import type { Stage } from './stage';

/** The others ask for more than the contract promises: `null` is accepted, and a valid id may not exist. */
const CHECKS = [
  'not_a_server_error',
  'status_code_conformance',
  'content_type_conformance',
  'response_headers_conformance',
  'response_schema_conformance',
];
const REAL_SHARE = 0.9;

const SETTINGS = `
continue-on-failure = true
max-redirects = 0
request-timeout = 120
suppress-health-check = ["all"]
cache.enabled = false
generation = { database = "none", no-shrink = true }
checks = { enabled = false, ${CHECKS.map((check) => `${check}.enabled = true`).join(', ')} }

# Learning from replies, it would find its own token and person, and end them.
[phases]
stateful.enabled = false
examples.enabled = false
fuzzing.extra-data-sources.responses = false
coverage.extra-data-sources.responses = false
`;

/** As TOML, whose strings and lists of them are JSON's. */
export function configFor(stage: Stage): string {
  return [SETTINGS, ...OPERATION_NAMES.map((name) => sectionFor(name, stage))].join('\n');
}

function sectionFor(name: OperationName, stage: Stage): string {
  const heading = `[[operations]]\ninclude-operation-id = "${name}"`;
  if (takesAddress(name)) return `${heading}\nenabled = false\n`;

  const bound = leavesOf(schemaOf(name)).flatMap(({ path, field }, index) => {
    const values = field === 'wait_ms' ? [0] : stage.valuesFor(name, field);
    const key = path.map((step) => (step === 0 ? '[*]' : `.${step}`)).join('');
    return values.length === 0 ? [] : [{ key, values, dictionary: `${name}_${index}` }];
  });
  return [
    heading,
    `headers.Authorization = "Bearer ${stage.tokenFor(name)}"`,
    ...bound.map(
      ({ key, dictionary }) =>
        `parameters."body${key}" = { dictionary = "${dictionary}", probability = ${REAL_SHARE} }`,
    ),
    ...bound.map(
      ({ dictionary, values }) => `[dictionaries.${dictionary}]\nvalues = ${JSON.stringify(values)}`,
    ),
    '',
  ].join('\n');
}
