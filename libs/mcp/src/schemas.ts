// The contract's schemas, in the part of JSON Schema that every client takes. The OpenAPI document has them whole.
import { contract, toJsonSchema, type OperationName } from '@lorepool/contract';
import { READ_IN_PARTS } from './fit/read-memory';
import { mapFields } from './types';

export interface Schema {
  type?: string | string[];
  description?: string;
  format?: string;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  maxItems?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: unknown;
  anyOf?: Schema[];
}

export interface ObjectSchema extends Schema {
  type: 'object';
  properties: Record<string, Schema>;
}

/** Beyond this, a maximum is only that of the number's type. */
const LARGEST_LIMIT = 1_000_000;

/** Only over MCP, as only there is a text ever cut. */
const OFFSET: Schema = { type: 'integer', minimum: 0, description: 'Where to go on in a text that was cut.' };

const inputSchemas: Partial<Record<OperationName, ObjectSchema>> = {};

/** Every call asks for it. */
export function inputSchemaOf(name: OperationName): ObjectSchema {
  return (inputSchemas[name] ??= makeInputSchema(name));
}

function makeInputSchema(name: OperationName): ObjectSchema {
  const schema = flat(toJsonSchema(contract[name].input));
  const properties = { ...schema.properties, ...(READ_IN_PARTS.includes(name) && { offset: OFFSET }) };
  return { ...schema, type: 'object', properties, additionalProperties: false };
}

/** The top level alone: the records below it would triple the list, and a newer daemon may add to their enums. */
export function outputSchemaOf(name: OperationName): ObjectSchema {
  const { properties = {}, required }: Schema = toJsonSchema(contract[name].output);
  return {
    type: 'object',
    properties: mapFields(properties, (field) => ({
      ...(field.type === 'array' && { items: { type: typeOf(field.items ?? {}) } }),
      type: typeOf(field),
    })),
    required,
  };
}

function flat(schema: Schema): Schema {
  const { description, enum: choices, minimum, maximum, maxItems, items, properties, required } = schema;
  const isInstant = schema.anyOf?.some(({ format }) => format === 'date');
  const formats = isInstant && 'A date, or a time with its offset.';
  return {
    type: typeOf(schema),
    description: [description, formats].filter(Boolean).join(' ') || undefined,
    enum: choices,
    default: schema.default,
    minimum,
    maximum: maximum !== undefined && maximum < LARGEST_LIMIT ? maximum : undefined,
    maxItems,
    items: items && flat(items),
    properties: properties && mapFields(properties, flat),
    required,
  };
}

function typeOf({ type, anyOf = [] }: Schema): Schema['type'] {
  const types = [...new Set(anyOf.flatMap((choice) => choice.type ?? []))];
  return type ?? (types.length > 1 ? types : types[0]);
}
