// A caller may still send all that it could, and still gets all that it relied on.
import { isDeepStrictEqual } from 'node:util';
import { formsOf, valuesOf, type Schema } from './schema';

export type Direction = 'input' | 'output';

const FLOORS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'] as const;
const CEILINGS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems', 'maxProperties'] as const;

export function schemaBreaks(before: Schema, after: Schema, direction: Direction, at: string): string[] {
  const [formsBefore, formsAfter] = [formsOf(before), formsOf(after)];
  const compare = (old: Schema, next: Schema): string[] => formBreaks(old, next, direction, at);
  const breaks =
    direction === 'input'
      ? formsBefore.flatMap(
          (old) =>
            fewest(formsAfter.filter((next) => fits(old, next)).map((next) => compare(old, next))) ??
            `${at} no longer takes ${nameOf(old)}`,
        )
      : formsAfter.flatMap(
          (next) =>
            fewest(formsBefore.filter((old) => fits(next, old)).map((old) => compare(old, next))) ??
            `${at} may now be ${nameOf(next)}`,
        );
  if (direction === 'input' && 'default' in before && !isDeepStrictEqual(before.default, after.default))
    breaks.push(`${at} no longer defaults to ${JSON.stringify(before.default)}`);
  return [...new Set(breaks)];
}

/** Whether a value of the one type is always of the other. */
function fits(value: Schema, taker: Schema): boolean {
  if (taker.format !== undefined && taker.format !== value.format) return false;
  return [undefined, value.type, value.type === 'integer' && 'number'].includes(taker.type);
}

const nameOf = ({ type, format }: Schema): string => format ?? String(type ?? 'anything');

const fewest = (candidates: string[][]): string[] | undefined =>
  candidates.sort((one, other) => one.length - other.length)[0];

function formBreaks(before: Schema, after: Schema, direction: Direction, at: string): string[] {
  const inner = (old: unknown, next: unknown, path: string): string[] =>
    typeof old === 'object' || typeof next === 'object'
      ? schemaBreaks(asSchema(old), asSchema(next), direction, path)
      : [];
  return [
    ...valueBreaks(before, after, direction, at),
    ...(direction === 'input' ? limitBreaks(before, after, at) : []),
    ...fieldBreaks(before, after, direction, at),
    ...inner(before.items, after.items, `${at}[]`),
    ...inner(before.additionalProperties, after.additionalProperties, `${at}.*`),
  ];
}

const asSchema = (value: unknown): Schema => (typeof value === 'object' && value !== null ? value : {});

/** Outputs may gain values. One that goes was most likely renamed, and someone compares with it. */
function valueBreaks(before: Schema, after: Schema, direction: Direction, at: string): string[] {
  const [old, next] = [valuesOf(before), valuesOf(after)];
  if (next === undefined) return [];
  if (old === undefined) return direction === 'input' ? [`${at} now takes only ${next.join(', ')}`] : [];
  return old.filter((value) => !next.includes(value)).map((value) => `${at} lost the value ${String(value)}`);
}

function limitBreaks(before: Schema, after: Schema, at: string): string[] {
  return [
    ...FLOORS.filter((limit) => (after[limit] ?? -Infinity) > (before[limit] ?? -Infinity)),
    ...CEILINGS.filter((limit) => (after[limit] ?? Infinity) < (before[limit] ?? Infinity)),
  ].map((limit) => `${at} has a narrower ${limit}: ${String(after[limit])}, from ${before[limit] ?? 'none'}`);
}

function fieldBreaks(before: Schema, after: Schema, direction: Direction, at: string): string[] {
  const breaks = Object.entries(before.properties ?? {}).flatMap(([name, old]) => {
    const next = after.properties?.[name];
    return next ? schemaBreaks(old, next, direction, `${at}.${name}`) : `${at}.${name} is gone`;
  });
  const [old, next] = [before.required ?? [], after.required ?? []];
  if (direction === 'output') {
    const optional = old.filter((name) => !next.includes(name) && after.properties?.[name]);
    return [...breaks, ...optional.map((name) => `${at}.${name} may now be missing`)];
  }
  if (after.additionalProperties === false && before.additionalProperties !== false)
    breaks.push(`${at} now refuses other fields`);
  const required = next.filter((name) => !old.includes(name));
  return [...breaks, ...required.map((name) => `${at}.${name} is now required`)];
}
