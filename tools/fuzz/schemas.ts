import { contract, toJsonSchema, type OperationName } from '@lorepool/contract';

export interface Schema {
  type?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  anyOf?: Schema[];
  enum?: unknown[];
  format?: string;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxLength?: number;
}

export const schemaOf = (name: OperationName): Schema => toJsonSchema(contract[name].input);

/** The operations that make the daemon call an address. A generated one could be anybody's. */
export const takesAddress = (name: OperationName): boolean => 'url' in contract[name].input.shape;

export interface Leaf {
  /** 0 stands for an item of a list. */
  path: (string | 0)[];
  /** The name of the field, or of the list that it is an item of. */
  field: string;
  schema: Schema;
}

/** Every field that holds no further fields. */
export function leavesOf(schema: Schema, path: Leaf['path'] = [], field = ''): Leaf[] {
  if (schema.items) return leavesOf(schema.items, [...path, 0], field);
  if (schema.type !== 'object') return [{ path, field, schema }];
  return Object.entries(schema.properties ?? {}).flatMap(([key, part]) =>
    leavesOf(part, [...path, key], key),
  );
}
