// Input for any operation, made from its schema. It is plain but for a few fields, so that each of those gets far.
import type { OperationName } from '@lorepool/contract';
import fc from 'fast-check';
import { leavesOf, schemaOf, type Leaf, type Schema } from './schemas';
import type { Stage } from './stage';

const LONGEST = 1000;

const AWKWARD = [
  ...[
    '%',
    '_',
    '\\',
    "'",
    '"',
    '{a,"b"}',
    'NULL',
    '$1',
    '(?<',
    '[',
    '*',
    '**/{a,b',
    '/',
    '..',
    'a & !b | c:*',
    '-',
  ],
  ...[
    '__proto__',
    'constructor',
    'toString',
    '\\u0000',
    '%00',
    '%ud800',
    '\u202e\ufeff\uffff?',
    'İß\u0301',
    '\r\n.',
  ],
  ...[
    'https://[',
    'https://a:b@%zz/',
    'git@a:b',
    '1e999',
    'mem_' + '0'.repeat(26),
    '9~x~y',
    'Never use `🦦`. Use 1e999 s.',
  ],
];
const INSTANTS = [
  '2026-03-01',
  '1000-01-01',
  '9999-12-31',
  '9999-12-31T23:59:59.999999999Z',
  '2026-03-01T00:00-23:59',
  '2026-03-01T00:00:00+23:59',
  '1969-12-31T23:59:59Z',
];
const INVALID = [
  '\0',
  'a\ud800',
  '',
  1e308,
  -1,
  2 ** 53,
  0.5,
  null,
  [[]],
  { '\0': 1 },
  { '\ud800': 1 },
  '0000-01-01',
  '+275760-09-14',
];

/** What the schema cannot say that they need. */
const ALSO_NEEDED: Partial<Record<OperationName, object>> = {
  conflict_resolve: { text: 'Results are cached for a minute.' },
  code_update: { last: true },
};

let serial = 0;

/** Three bytes a character, and no repeats: Postgres limits an index's entry by its compressed bytes. */
function longest({ maxLength = LONGEST }: Schema): string {
  let state = ++serial;
  const next = (): string => String.fromCharCode(0x4e00 + ((state = (state * 48_271) % 0x7fffffff) % 20_000));
  return Array.from({ length: Math.min(maxLength, LONGEST) }, next).join('');
}

function edgesOf({ field, schema }: Leaf, real: string[]): fc.Arbitrary<unknown> {
  const { type, minimum = 0, maximum = Number.MAX_SAFE_INTEGER } = schema;
  // A wait shows nothing, and takes its time.
  if (field === 'wait_ms') return fc.constantFrom(0, 1);
  if (schema.enum) return fc.constantFrom(...schema.enum);
  if (isInstant(schema)) return fc.constantFrom(...INSTANTS);
  if (type === 'boolean') return fc.boolean();
  if (type === 'integer') return fc.constantFrom(minimum, minimum + 1, maximum);
  if (type === 'number') return fc.constantFrom(minimum, minimum + Number.MIN_VALUE, maximum);
  return fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.string({ unit: 'binary', minLength: 1 }),
    // One of these puts a surrogate pair across any cut.
    fc
      .constantFrom('', 'a')
      .map((start) => start + '🦦'.repeat(Math.min(schema.maxLength ?? LONGEST, LONGEST) / 2 - 1)),
    fc.constantFrom(...(real.length > 0 ? real : ['plain'])),
  );
}

const isInstant = ({ anyOf }: Schema): boolean => anyOf?.some(({ format }) => format === 'date') === true;

export interface Inputs {
  /** With up to three fields at an edge of what is valid, or past it. */
  any: fc.Arbitrary<object>;
  /** One for each field of text, which is as long as it may be. */
  longest: object[];
}

export function inputsFor(name: OperationName, stage: Stage): Inputs {
  const schema = schemaOf(name);
  const leaves = leavesOf(schema);

  function plain(part: Schema, field: string): unknown {
    const real = stage.valuesFor(name, field);
    if (part.items) return Array.from({ length: part.minItems ?? 0 }, () => plain(part.items ?? {}, field));
    if (part.type === 'object')
      return Object.fromEntries(
        (part.required ?? []).map((key) => [key, plain(part.properties?.[key] ?? {}, key)]),
      );
    if (part.type === 'integer') return ++serial;
    if (isInstant(part)) return INSTANTS[0];
    return part.enum?.[0] ?? real[++serial % real.length] ?? `word${serial}`;
  }

  function put(into: unknown, part: Schema, [step, ...rest]: Leaf['path'], value: unknown): unknown {
    if (step === undefined) return value;
    if (step === 0) return [put((into as unknown[] | undefined)?.[0], part.items ?? {}, rest, value)];
    const fields = (into ?? plain(part, '')) as Record<string, unknown>;
    return { ...fields, [step]: put(fields[step], part.properties?.[step] ?? {}, rest, value) };
  }

  function plainBut(changes: [Leaf['path'], unknown][]): object {
    const waits = schema.properties?.wait_ms && { wait_ms: 0 };
    const start: unknown = { ...(plain(schema, '') as object), ...ALSO_NEEDED[name], ...waits };
    return changes.reduce((input, [path, value]) => put(input, schema, path, value), start) as object;
  }

  const unknownField: Leaf = { path: ['\0'], field: '', schema: {} };
  const change = fc.constantFrom(...leaves, ...(leaves.length > 0 ? [] : [unknownField])).chain((leaf) => {
    const valid = { arbitrary: edgesOf(leaf, stage.valuesFor(name, leaf.field)), weight: 8 };
    return fc.tuple(fc.constant(leaf.path), fc.oneof(valid, fc.constantFrom<unknown>(...INVALID)));
  });
  const texts = leaves.filter((leaf) => leaf.schema.type === 'string' && !leaf.schema.enum);
  return {
    any: fc.array(change, { maxLength: 3 }).map(plainBut),
    longest: texts.map((leaf) => plainBut([[leaf.path, longest(leaf.schema)]])),
  };
}
